package dev.barid.infra.alert;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * An alert is open while any node keeps raising it, and is resolved once none has for a while. Raising one never waits
 * for the database, so any thread may do it, in a transaction or not.
 */
@Component
public class Alerts {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    private static final Duration SHOWN_FOR = Duration.ofHours(24);

    private final Map<String, Alert> unsaved = new ConcurrentHashMap<>();
    private final LogThrottle events = new LogThrottle(Duration.ofMinutes(1));
    private final LogThrottle conditions = new LogThrottle(Duration.ofMinutes(15));
    private final AlertStore store;
    private final Clock clock;

    Alerts(AlertStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Raises an alert for an event, and counts it. */
    public void raise(Alert.Kind kind, String subject, String message) {
        add(kind, subject, message, 1, events);
    }

    /** Raises an alert for a condition that a check has found. Finding it again does not add to the count. */
    public void raiseCondition(Alert.Kind kind, String subject, String message) {
        add(kind, subject, message, 0, conditions);
    }

    private void add(Alert.Kind kind, String subject, String message, long count, LogThrottle throttle) {
        Instant now = clock.instant();
        String key = kind + " " + subject;
        unsaved.merge(key, new Alert(kind, subject, message, count, now, now, null), Alert::merge);
        if (throttle.shouldLog(key)) {
            LOG.warn("Alert {}: {}", key, message);
        }
    }

    /** When this returns, every alert raised earlier is stored, even if another thread had begun to save it. */
    public synchronized void save() {
        var taken = new HashMap<String, Alert>();
        unsaved.keySet().forEach(key -> taken.put(key, unsaved.remove(key)));
        try {
            if (!taken.isEmpty()) {
                store.add(List.copyOf(taken.values()));
            }
        } catch (RuntimeException e) {
            taken.forEach((key, alert) -> unsaved.merge(key, alert, (later, earlier) -> earlier.merge(later)));
            throw e;
        }
    }

    /** Returns newly opened or resolved alerts, in the caller's transaction. Only one node gets each change. */
    public List<Alert> takeChanges() {
        List<Alert> resolved = store.resolveInactive(clock.instant());
        resolved.forEach(alert -> LOG.info("Alert {} {} is resolved", alert.name(), alert.subject()));
        return Stream.concat(resolved.stream(), store.takeUnannounced().stream())
                .toList();
    }

    public void removeLastRaisedBefore(Instant time) {
        store.removeLastRaisedBefore(time);
    }

    /** Returns the open alerts, and then those resolved in the last day. */
    public List<Alert> recent() {
        return store.openOrResolvedAfter(clock.instant().minus(SHOWN_FOR));
    }
}
