package dev.barid.queue.call;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.queue.LaneMessage;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A consumer's progress through one lane message. */
public final class LaneMessageProgress {
    private final LaneMessage laneMessage;
    private final @Nullable Account account;
    private final long giveUpAt = System.nanoTime() + RateLimiter.PERMIT_TIMEOUT.toNanos();
    private final Deque<UUID> untouched;
    private final List<UUID> passedOver = new ArrayList<>();
    private List<Permit> permits = List.of();
    private boolean givenUp;

    /** @param account null if this node has none of that name, and then all is requeued */
    LaneMessageProgress(LaneMessage laneMessage, @Nullable Account account) {
        this.laneMessage = laneMessage;
        this.account = account;
        this.untouched = new ArrayDeque<>(laneMessage.ids());
    }

    public boolean isPending() {
        return account != null && !untouched.isEmpty() && !givenUp;
    }

    public String accountName() {
        return laneMessage.account();
    }

    LaneMessage release() {
        return laneMessage;
    }

    Account account() {
        return requireNonNull(account);
    }

    int untouchedCount() {
        return untouched.size();
    }

    Duration patienceLeft() {
        return Duration.ofNanos(giveUpAt - System.nanoTime());
    }

    void granted(List<Permit> granted) {
        permits = granted;
        givenUp = granted.isEmpty() || patienceLeft().isNegative();
    }

    List<Permit> permits() {
        return permits;
    }

    /** As many ids as there are permits. */
    List<UUID> takeIds() {
        return Stream.generate(untouched::removeFirst).limit(permits.size()).toList();
    }

    void passOver(Collection<UUID> ids) {
        passedOver.addAll(ids);
    }

    List<UUID> unclaimed() {
        return Stream.concat(passedOver.stream(), untouched.stream()).toList();
    }
}
