package dev.barid.queue.retry;

import dev.barid.provider.spi.Failure;
import dev.barid.queue.AccountOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What follows a failed call: the outcome table of {@code docs/guarantees.md}.
 *
 * @param repeatsUnknown the work's owner accepts the risk of a duplicate
 */
public record RetryPolicy(Backoff backoff, int maxAttempts, boolean repeatsUnknown) {
    /** Work that a healthy account refuses this often is itself the cause, and must not be sent for ever. */
    private static final int MOST_INCIDENTS = 5;
    /** A pause or a breaker does the real waiting. This only lets other work be the next probe. */
    private static final Duration LONGEST_BETWEEN_TRIALS = Duration.ofSeconds(10);

    public sealed interface Next {}

    public record Retry(AccountOrder accounts, Instant at) implements Next {}

    public record GiveUp() implements Next {}

    /** Nobody knows whether it arrived, and it is not sent again. */
    public record AwaitNews() implements Next {}

    /**
     * @param failed the account that was called
     * @param trial it was paused, or its breaker was open
     * @param idempotent that account takes a repeat for the first request
     * @param onward the order to go on with at once; null if no account that is still untried could take the work
     * @param all every account that may serve it
     */
    public record Choices(
            String failed,
            boolean trial,
            boolean idempotent,
            @Nullable AccountOrder onward,
            AccountOrder all) {}

    /** @param tries with this failure counted */
    public Next after(
            Failure failure,
            AttemptCounts tries,
            Choices choices,
            Instant now,
            Instant expiresAt,
            RandomGenerator random) {
        boolean spent = tries.faults() >= maxAttempts || tries.incidents() >= MOST_INCIDENTS;
        boolean mustNotRepeat = failure.mayHaveBeenSent() && !repeatsUnknown && !choices.idempotent();
        if (mustNotRepeat || (spent && failure == Failure.NO_ANSWER)) {
            return new AwaitNews();
        }
        if (spent) {
            return new GiveUp();
        }
        boolean staysOnAccount = tries.maybeSent() && (!repeatsUnknown || choices.idempotent());
        if (!staysOnAccount && choices.onward() != null) {
            return new Retry(choices.onward(), now);
        }
        // Half the time left, so that a long back-off does not sleep through the last chance.
        Duration atMost = failure.isWaitedOutByAccount(choices.trial())
                ? LONGEST_BETWEEN_TRIALS
                : Collections.max(List.of(Duration.between(now, expiresAt).dividedBy(2), backoff.first()));
        // The jitter comes on top of Retry-After, or all who were told the same time would return together.
        Instant from = tries.notBefore() != null && tries.notBefore().isAfter(now) ? tries.notBefore() : now;
        return new Retry(
                staysOnAccount ? AccountOrder.only(choices.failed()) : choices.all(),
                from.plus(backoff.after(tries.calls(), atMost, random)));
    }
}
