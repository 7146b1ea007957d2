package dev.barid.api.web;

import dev.barid.infra.Json;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.ProblemBody;
import java.util.Map;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Turns every failure into an RFC 9457 problem. */
@Component
public class ProblemReplies {
    private final ProblemMapper failures;

    ProblemReplies(ProblemMapper failures) {
        this.failures = failures;
    }

    public Reply inRoute(Exchange exchange, Exception failure) {
        return replyTo("Route " + exchange.getFromRouteId(), failure);
    }

    public Reply replyTo(String work, Throwable failure) {
        return replyTo(failures.toProblem(work, failure));
    }

    public static Reply replyTo(Problem problem) {
        Map<String, String> headers = problem.retryAfter().isZero()
                ? Map.of()
                : Map.of(
                        "Retry-After",
                        Long.toString(problem.retryAfter()
                                .plusSeconds(1)
                                .minusNanos(1)
                                .toSeconds()));
        return new Reply(
                problem.code().status(), "application/problem+json", Json.text(ProblemBody.of(problem)), headers);
    }
}
