package dev.barid.dispatch.health;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Pauses by operators and by incidents. They take effect here at once, and on other nodes at their next heartbeat. */
@Component
public class Holds {
    private final HoldStore store;
    private final Clock clock;
    private volatile List<Hold> all;

    Holds(HoldStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
        this.all = store.all();
    }

    public synchronized void refresh() {
        all = store.all().stream()
                .filter(hold -> !(hold.isOnlyShown() && isProbeDue(hold)))
                .toList();
    }

    public List<Hold> all() {
        return all;
    }

    public List<Hold> on(Hold.Reach work) {
        return all.stream()
                .filter(hold -> hold.reach().covers(work) && !hold.isOnlyShown())
                .toList();
    }

    public synchronized void pause(Hold.Reach reach, String operator) {
        // This node may still know of one that another has ended, or that an outage kept it from storing.
        refresh();
        add(Hold.pause(reach, "paused by " + operator, clock.instant()));
    }

    /**
     * Ends every hold within the reach: resuming a tenant also resumes a class of it that was paused apart. Resuming
     * the whole hub is the exception, and leaves what was paused apart.
     */
    public synchronized void resume(Hold.Reach reach) {
        refresh();
        remove(
                reach.equals(Hold.Reach.EVERYTHING)
                        ? Hold::isOnEverything
                        : hold -> reach.covers(hold.reach())
                                && Objects.equals(reach.account(), hold.reach().account()));
    }

    void reportIncident(Hold.Reach reach, String reason, boolean endsByReceipt) {
        add(Hold.incident(reach, reason, endsByReceipt, clock.instant()));
    }

    /** An incident whose next probe is due when the provider said. It takes the place of any other on this reach. */
    synchronized void reportWait(Hold.Reach reach, String reason, Duration wait) {
        Instant now = clock.instant();
        store.replace(new Hold(reach, reason, now, now.plus(wait), false));
        refresh();
    }

    /** Costs nothing while there is none. */
    void endIncidents(Predicate<Hold> over) {
        if (all.stream().anyMatch(over.and(Hold::isIncident))) {
            remove(over.and(Hold::isIncident));
        }
    }

    boolean isProbeDue(Hold hold) {
        return hold.probeAt() != null && !hold.probeAt().isAfter(clock.instant());
    }

    boolean takeProbe(Hold hold) {
        return store.takeProbe(hold, clock.instant());
    }

    synchronized void add(Hold hold) {
        if (all.stream()
                .noneMatch(other -> other.reach().equals(hold.reach()) && other.isIncident() == hold.isIncident())) {
            // Before the write, so that no further call leaves while it commits.
            all = Stream.concat(all.stream(), Stream.of(hold)).toList();
            store.add(hold);
        }
    }

    private synchronized void remove(Predicate<Hold> ended) {
        all.stream().filter(ended).forEach(store::remove);
        refresh();
    }
}
