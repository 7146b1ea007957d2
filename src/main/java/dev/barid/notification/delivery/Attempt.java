package dev.barid.notification.delivery;

import dev.barid.dispatch.Result;
import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request on the wire, and how it ended.
 *
 * @param outcome {@code accepted}, {@code refused}, or the name of a {@link Failure}
 */
public record Attempt(
        AttemptId id,
        String account,
        Instant startedAt,
        Instant endedAt,
        String outcome,
        @Nullable String code,
        @Nullable String messageId,
        boolean possiblySent) {
    private static final String ACCEPTED = "accepted";

    static Attempt of(Result result) {
        if (result.outcome() instanceof CallOutcome.Accepted accepted) {
            return of(result, null, accepted.messageId(), true);
        }
        if (result.outcome() instanceof CallOutcome.Failed failed) {
            return of(result, failed.code(), null, failed.failure().mayHaveBeenSent());
        }
        return of(result, ((CallOutcome.Refused) result.outcome()).code(), null, false);
    }

    private static Attempt of(Result result, @Nullable String code, @Nullable String messageId, boolean possiblySent) {
        return new Attempt(
                result.attempt(),
                result.release().account(),
                result.startedAt(),
                result.endedAt(),
                result.outcome().inAWord(),
                code,
                messageId,
                possiblySent);
    }

    public boolean wasAccepted() {
        return outcome.equals(ACCEPTED);
    }
}
