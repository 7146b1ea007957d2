package dev.barid.api.web;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.Json;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.ProblemBody;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Turns failures into replies that hold an RFC 9457 problem. */
@Component
public class ProblemReplies {
    private final ProblemMapper problemMapper;

    ProblemReplies(ProblemMapper problemMapper) {
        this.problemMapper = problemMapper;
    }

    /** A 503, because a client or a provider would not try again after a 404. */
    public static Problem notRunning() {
        return Problem.unavailable("The hub is starting or stopping.", Duration.ofSeconds(2));
    }

    public static Problem methodNotAllowed() {
        return new Problem(Problem.Code.METHOD_NOT_ALLOWED, "This path does not take that method.");
    }

    public Reply inRoute(Exchange exchange, Exception failure) {
        // A step that returns a future has its failure wrapped.
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        return replyTo("Route " + exchange.getFromRouteId(), cause);
    }

    public Reply replyTo(String work, Throwable failure) {
        return replyTo(problemMapper.toProblem(work, failure));
    }

    public static Reply replyTo(Problem problem) {
        String body = Json.text(ProblemBody.of(problem));
        var reply = new Reply(problem.code().status(), "application/problem+json", body, Map.of());
        long secondsRoundedUp =
                problem.retryAfter().plusSeconds(1).minusNanos(1).toSeconds();
        return secondsRoundedUp == 0 ? reply : reply.withHeader("Retry-After", Long.toString(secondsRoundedUp));
    }
}
