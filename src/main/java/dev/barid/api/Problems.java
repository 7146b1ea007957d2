package dev.barid.api;

import dev.barid.platform.Json;
import dev.barid.platform.alert.RequestFailures;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.ProblemBody;
import java.util.Map;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Turns every failure into an RFC 9457 problem. */
@Component
public class Problems {
    private final RequestFailures failures;

    Problems(RequestFailures failures) {
        this.failures = failures;
    }

    public Reply inRoute(Exchange exchange, Exception failure) {
        return replyTo("Route " + exchange.getFromRouteId(), failure);
    }

    Reply replyTo(String work, Throwable failure) {
        return replyTo(failures.explain(work, failure));
    }

    static Reply replyTo(Problem problem) {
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
