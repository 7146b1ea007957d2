package dev.barid.queue.retry;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What has been tried for one piece of work.
 *
 * @param calls every request that was made
 * @param faults those that count against the limit on attempts
 * @param incidents those in which an account that was not paused refused the account or the sender, or dropped the message
 * @param maybeSent whether one of them may have arrived
 * @param notBefore the end of the wait that its provider asked for. Work with several accounts has {@link AccountWaits} instead
 */
public record AttemptCounts(
        @JsonProperty("calls") int calls,
        @JsonProperty("faults") int faults,
        @JsonProperty("incidents") int incidents,
        @JsonProperty("maybe_sent") boolean maybeSent,
        @JsonProperty("not_before") @Nullable Instant notBefore) {
    public static final AttemptCounts NONE = new AttemptCounts(0, 0, 0, false, null);

    public AttemptCounts plusCalls(int more) {
        return new AttemptCounts(calls + more, faults, incidents, maybeSent, notBefore);
    }

    public AttemptCounts after(CallOutcome.Failed failed, boolean trial, Instant now) {
        Failure failure = failed.failure();
        Instant asked = now.plus(failed.retryAfter());
        return new AttemptCounts(
                calls,
                faults + (failure.usesAttempt() && !failure.isWaitedOutByAccount(trial) ? 1 : 0),
                incidents + (failure.isIncident() && !trial ? 1 : 0),
                maybeSent || failure.mayHaveBeenSent(),
                notBefore != null && notBefore.isAfter(asked) ? notBefore : asked);
    }

    /** A replay has the full number of attempts again. What may have been sent stays so. */
    public AttemptCounts forReplay() {
        return new AttemptCounts(calls, 0, 0, maybeSent, notBefore);
    }

    public AttemptCounts withMaybeSent(boolean inDoubt) {
        return new AttemptCounts(calls, faults, incidents, inDoubt, notBefore);
    }
}
