package dev.barid.account.health;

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
public class Pauses {
    private final PauseStore store;
    private final Clock clock;
    private volatile List<Pause> all;

    Pauses(PauseStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
        this.all = store.all();
    }

    public synchronized void refresh() {
        all = store.all().stream()
                .filter(pause -> !(pause.isInformational() && isProbeDue(pause)))
                .toList();
    }

    public List<Pause> all() {
        return all;
    }

    public List<Pause> on(Pause.Scope work) {
        if (all.isEmpty()) {
            return List.of();
        }
        return all.stream()
                .filter(pause -> pause.scope().covers(work) && !pause.isInformational())
                .toList();
    }

    public synchronized void pause(Pause.Scope scope, String operator) {
        // This node may still know of one that another has ended, or that an outage kept it from storing.
        refresh();
        add(Pause.pause(scope, "paused by " + operator, clock.instant()));
    }

    /**
     * Ends every pause within the scope: resuming a tenant also resumes a class of it that was paused apart. Resuming
     * the whole hub is the exception, and leaves what was paused apart.
     */
    public synchronized void resume(Pause.Scope scope) {
        refresh();
        remove(
                scope.equals(Pause.Scope.EVERYTHING)
                        ? Pause::isOnEverything
                        : pause -> scope.covers(pause.scope())
                                && Objects.equals(scope.account(), pause.scope().account()));
    }

    void reportIncident(Pause.Scope scope, String reason, boolean endsByReceipt) {
        add(Pause.incident(scope, reason, endsByReceipt, clock.instant()));
    }

    /** An incident whose next probe is due when the provider said. It takes the place of any other on this scope. */
    synchronized void reportWait(Pause.Scope scope, String reason, Duration wait) {
        Instant now = clock.instant();
        store.replace(new Pause(scope, reason, now, now.plus(wait), false));
        refresh();
    }

    /** Costs nothing while there is none. */
    void endIncidents(Predicate<Pause> over) {
        if (all.stream().anyMatch(over.and(Pause::isIncident))) {
            remove(over.and(Pause::isIncident));
        }
    }

    boolean isProbeDue(Pause pause) {
        return pause.probeAt() != null && !pause.probeAt().isAfter(clock.instant());
    }

    boolean takeProbe(Pause pause) {
        return store.takeProbe(pause, clock.instant());
    }

    synchronized void add(Pause pause) {
        if (all.stream()
                .noneMatch(other -> other.scope().equals(pause.scope()) && other.isIncident() == pause.isIncident())) {
            // Before the write, so that no further call leaves while it commits.
            all = Stream.concat(all.stream(), Stream.of(pause)).toList();
            store.add(pause);
        }
    }

    private synchronized void remove(Predicate<Pause> ended) {
        all.stream().filter(ended).forEach(store::remove);
        refresh();
    }
}
