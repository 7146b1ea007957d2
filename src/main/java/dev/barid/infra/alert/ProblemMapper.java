package dev.barid.infra.alert;

import dev.barid.infra.db.Database;
import dev.barid.infra.input.Problem;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Decides what a caller is told when its request fails, and logs what is not the caller's fault. */
@Component
public class ProblemMapper {
    private static final Duration OUTAGE_RETRY = Duration.ofSeconds(2);

    private final ThrottledLog failureLog;

    ProblemMapper(ThrottledLog failureLog) {
        this.failureLog = failureLog;
    }

    public Problem toProblem(String work, Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        failureLog.report(work, failure);
        return Database.isOutage(failure)
                ? Problem.unavailable("The database is unavailable. Send the same request again.", OUTAGE_RETRY)
                : Problem.internalError();
    }
}
