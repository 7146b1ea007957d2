package dev.barid.dispatch.call;

import static java.util.Objects.requireNonNull;

import dev.barid.dispatch.Release;
import dev.barid.dispatch.capacity.Permit;
import dev.barid.provider.Account;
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
public final class Handover {
    private final Release release;
    private final @Nullable Account account;
    private final long giveUpAt = System.nanoTime() + Release.PATIENCE.toNanos();
    private final Deque<UUID> untouched;
    private final List<UUID> passedOver = new ArrayList<>();
    private List<Permit> permits = List.of();
    private boolean givenUp;

    /** @param account null if this node has none of that name, and then all is handed back */
    Handover(Release release, @Nullable Account account) {
        this.release = release;
        this.account = account;
        this.untouched = new ArrayDeque<>(release.ids());
    }

    public boolean isPending() {
        return account != null && !untouched.isEmpty() && !givenUp;
    }

    public String accountName() {
        return release.account();
    }

    Release release() {
        return release;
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
