package dev.barid.retention;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.imports.drop.OldDrops;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.OldAlerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Removes what has grown old. Every node runs it; a part that fails, or that another node is at, holds up no other. */
@Component
public class Retention {

    /** Well within the time that a stopping hub waits. When it is up, each part still takes one step. */
    private static final Duration TURN = Duration.ofSeconds(20);

    private volatile Instant filesRemovedUntil = Instant.MIN;

    private final RetentionSettings settings;
    private final Sweeps sweeps;
    private final History history;
    private final OldDrops drops;
    private final OldAlerts oldAlerts;
    private final Alerts alerts;
    private final Trouble trouble;
    private final Clock clock;

    Retention(
            RetentionSettings settings,
            Sweeps sweeps,
            History history,
            OldDrops drops,
            OldAlerts oldAlerts,
            Alerts alerts,
            Trouble trouble,
            Clock clock) {
        this.settings = settings;
        this.sweeps = sweeps;
        this.history = history;
        this.drops = drops;
        this.oldAlerts = oldAlerts;
        this.alerts = alerts;
        this.trouble = trouble;
        this.clock = clock;
    }

    public void run() {
        keepOnly(settings);
    }

    /** Whether all that is due has gone. Otherwise the next run goes on from where this one stopped. */
    @CanIgnoreReturnValue
    boolean keepOnly(RetentionSettings rule) {
        Horizon horizon = Horizon.of(rule, clock.instant());
        var parts = new LinkedHashMap<String, Supplier<Progress>>();
        Consumer<Sweeps.Sweep> add = sweep -> parts.put(sweep.keys().table(), () -> sweeps.step(sweep, horizon));
        add.accept(sweeps.ofRequests());
        add.accept(sweeps.ofStragglers());
        // Each request that is still there makes stragglers of its deliveries.
        parts.put(
                "delivery",
                () -> sweeps.step(sweeps.ofRequests(), horizon) == Progress.DONE
                        ? history.step(horizon)
                        : Progress.LATER);
        sweeps.ofTheRest().forEach(add);
        parts.put("alert", () -> {
            oldAlerts.removeQuietSince(horizon.time());
            return Progress.DONE;
        });
        parts.put("drop", () -> removeFiles(horizon));

        long start = System.nanoTime();
        boolean done = true;
        for (var part : parts.entrySet()) {
            done &= attempt(part.getKey(), TURN.minusNanos(System.nanoTime() - start), part.getValue())
                    == Progress.DONE;
        }
        return done;
    }

    /** On each node, as each may have a drop folder of its own. */
    private Progress removeFiles(Horizon horizon) {
        if (!horizon.time().equals(filesRemovedUntil)) {
            drops.removeReadBefore(horizon.time());
            filesRemovedUntil = horizon.time();
        }
        return Progress.DONE;
    }

    private Progress attempt(String part, Duration time, Supplier<Progress> step) {
        try {
            return Progress.within(time, step);
        } catch (RuntimeException e) {
            if (Database.isOutage(e)) {
                throw e;
            }
            trouble.report("Retention of " + part, e);
            alerts.raise(
                    Alert.Kind.UPKEEP_FAILED,
                    "retention of " + part,
                    "What is due to go cannot be archived or removed, and stays; the log says why");
            return Progress.LATER;
        }
    }
}
