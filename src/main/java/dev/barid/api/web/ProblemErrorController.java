package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.camel.CamelContext;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;

/** Answers with a problem where Tomcat or Spring refuses a request that reached no controller. */
@Controller
class ProblemErrorController implements ErrorController {
    private final CamelContext camel;

    ProblemErrorController(CamelContext camel) {
        this.camel = camel;
    }

    @RequestMapping("/error")
    void show(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer given ? given : 404;
        // The port opens before the routes start and closes after they stop, so their paths are missing for a moment.
        Problem problem = switch (camel.isStarted() ? status : 503) {
            case 404 -> Problem.notFound("path");
            case 405 -> ProblemReplies.methodNotAllowed();
            case 503 -> ProblemReplies.notRunning();
            default -> status < 500 ? Problem.unreadable("The request cannot be read.") : Problem.internalError();
        };
        ProblemReplies.replyTo(problem).writeTo(response);
    }
}
