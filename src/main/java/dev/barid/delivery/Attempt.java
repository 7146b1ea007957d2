package dev.barid.delivery;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.CallResult;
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

    static Attempt of(CallResult callResult) {
        if (callResult.outcome() instanceof CallOutcome.Accepted accepted) {
            return of(callResult, null, accepted.messageId(), true);
        }
        if (callResult.outcome() instanceof CallOutcome.Failed failed) {
            return of(callResult, failed.code(), null, failed.failure().mayHaveBeenSent());
        }
        return of(callResult, ((CallOutcome.Refused) callResult.outcome()).code(), null, false);
    }

    private static Attempt of(
            CallResult callResult, @Nullable String code, @Nullable String messageId, boolean possiblySent) {
        return new Attempt(
                callResult.attempt(),
                callResult.release().account(),
                callResult.startedAt(),
                callResult.endedAt(),
                callResult.outcome().label(),
                code,
                messageId,
                possiblySent);
    }

    public boolean wasAccepted() {
        return outcome.equals(ACCEPTED);
    }
}
