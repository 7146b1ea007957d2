package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;

/** What the servlet container itself refuses is a problem reply too. */
@Controller
class ProblemErrorController implements ErrorController {
    private final CamelContext camel;

    ProblemErrorController(CamelContext camel) {
        this.camel = camel;
    }

    @RequestMapping("/error")
    void show(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer given ? given : 404;
        // The port opens before the routes and closes after them, and nobody tries again after a 404.
        Problem problem = switch (camel.isStarted() ? status : 503) {
            case 404 -> Problem.notFound("path");
            case 405 -> new Problem(Problem.Code.METHOD_NOT_ALLOWED, "This path does not take that method.");
            case 503 ->
                Problem.tryLater(Problem.Code.UNAVAILABLE, "The hub is starting or stopping.", Duration.ofSeconds(2));
            default ->
                status < 500
                        ? new Problem(Problem.Code.UNREADABLE, "The request cannot be read.")
                        : new Problem(Problem.Code.INTERNAL_ERROR, "The hub failed, and has logged why.");
        };
        ProblemReplies.replyTo(problem).writeTo(response);
    }
}
