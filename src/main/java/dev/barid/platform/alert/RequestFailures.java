package dev.barid.platform.alert;

import dev.barid.platform.database.Database;
import dev.barid.platform.input.Problem;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Decides what a caller is told when its request fails, and logs what is not the caller's fault. */
@Component
public class RequestFailures {
    private static final Duration OUTAGE_RETRY = Duration.ofSeconds(2);

    private final Trouble trouble;

    RequestFailures(Trouble trouble) {
        this.trouble = trouble;
    }

    public Problem explain(String work, Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        trouble.report(work, failure);
        return Database.isOutage(failure)
                ? Problem.tryLater(
                        Problem.Code.UNAVAILABLE,
                        "The database is unavailable. Send the same request again.",
                        OUTAGE_RETRY)
                : new Problem(Problem.Code.INTERNAL_ERROR, "The hub failed, and has logged why.");
    }
}
