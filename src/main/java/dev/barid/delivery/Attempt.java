package dev.barid.delivery;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request on the wire, and how it ended.
 *
 * @param outcome {@code accepted}, {@code refused}, or the name of a {@link Failure}
 */
public record Attempt(
        @JsonProperty("id") AttemptId id,
        @JsonProperty("account") String account,
        @JsonProperty("started_at") Instant startedAt,
        @JsonProperty("ended_at") Instant endedAt,
        @JsonProperty("outcome") String outcome,
        @JsonProperty("code") @Nullable String code,
        @JsonProperty("message_id") @Nullable String messageId,
        @JsonProperty("possibly_sent") boolean possiblySent) {
    private static final String ACCEPTED = "accepted";

    static Attempt of(AttemptResult result) {
        if (result.outcome() instanceof CallOutcome.Accepted accepted) {
            return of(result, null, accepted.messageId(), true);
        }
        if (result.outcome() instanceof CallOutcome.Failed failed) {
            return of(result, failed.code(), null, failed.failure().mayHaveBeenSent());
        }
        return of(result, ((CallOutcome.Refused) result.outcome()).code(), null, false);
    }

    private static Attempt of(
            AttemptResult result, @Nullable String code, @Nullable String messageId, boolean possiblySent) {
        return new Attempt(
                result.attempt(),
                result.lease().account(),
                result.lease().claimedAt(),
                result.endedAt(),
                result.outcome().label(),
                code,
                messageId,
                possiblySent);
    }

    public boolean wasAccepted() {
        return outcome.equals(ACCEPTED);
    }
}
