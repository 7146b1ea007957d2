package dev.barid.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.platform.Json;
import dev.barid.platform.Names;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Turns every failure into an RFC 9457 problem. */
@Component
public class Problems {
    private static final Duration OUTAGE_RETRY = Duration.ofSeconds(2);

    private record Body(
            String type,
            String title,
            int status,
            String code,
            String detail,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fault> errors) {}

    private final Trouble trouble;

    Problems(Trouble trouble) {
        this.trouble = trouble;
    }

    public Reply inRoute(Exchange exchange, Exception failure) {
        return replyTo("Route " + exchange.getFromRouteId(), failure);
    }

    Reply replyTo(String work, Throwable failure) {
        if (failure instanceof Problem problem) {
            return replyTo(problem);
        }
        trouble.report(work, failure);
        return replyTo(
                Database.isOutage(failure)
                        ? Problem.tryLater(
                                Problem.Code.UNAVAILABLE,
                                "The database is unavailable. Send the same request again.",
                                OUTAGE_RETRY)
                        : new Problem(Problem.Code.INTERNAL_ERROR, "The hub failed, and has logged why."));
    }

    static Reply replyTo(Problem problem) {
        int status = problem.code().status();
        var body = new Body(
                "about:blank",
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                Names.of(problem.code()),
                requireNonNull(problem.getMessage()),
                problem.faults());
        Map<String, String> headers = problem.retryAfter().isZero()
                ? Map.of()
                : Map.of(
                        "Retry-After",
                        Long.toString(problem.retryAfter()
                                .plusSeconds(1)
                                .minusNanos(1)
                                .toSeconds()));
        return new Reply(status, "application/problem+json", Json.text(body), headers);
    }
}
