package dev.barid.operations;

import dev.barid.infra.Ids;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What has become of an operator's test message.
 *
 * @param code the provider's, if the message failed
 */
public record TestResult(
        UUID id, String operator, State state, @Nullable String code) {
    public enum State {
        /** The call has not ended, or ended with no clear answer. */
        UNKNOWN,
        ACCEPTED,
        DELIVERED,
        FAILED
    }

    static State stateAfter(CallOutcome outcome) {
        if (outcome instanceof CallOutcome.Accepted) {
            return State.ACCEPTED;
        }
        return outcome.failedAs(Failure::mayHaveBeenSent).isPresent() ? State.UNKNOWN : State.FAILED;
    }

    public Instant sentAt() {
        return Ids.timeOf(id);
    }
}
