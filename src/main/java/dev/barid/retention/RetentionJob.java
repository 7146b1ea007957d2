package dev.barid.retention;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.AlertRetention;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.ingress.file.drop.DropRetention;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Removes what has grown old. Every node runs it; a part that fails, or that another node is at, holds up no other. */
@Component
public class RetentionJob {

    /** Well within the time that a stopping hub waits. When it is up, each part still takes one step. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    private volatile Instant filesRemovedUntil = Instant.MIN;

    private final RetentionSettings settings;
    private final TableSweeps sweeps;
    private final PartitionRetention partitionRetention;
    private final DropRetention drops;
    private final AlertRetention alertRetention;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;

    RetentionJob(
            RetentionSettings settings,
            TableSweeps sweeps,
            PartitionRetention partitionRetention,
            DropRetention drops,
            AlertRetention alertRetention,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock) {
        this.settings = settings;
        this.sweeps = sweeps;
        this.partitionRetention = partitionRetention;
        this.drops = drops;
        this.alertRetention = alertRetention;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public void run() {
        keepOnly(settings);
    }

    /** Whether all that is due has gone. Otherwise the next run goes on from where this one stopped. */
    @CanIgnoreReturnValue
    boolean keepOnly(RetentionSettings rule) {
        RetentionCutoff cutoff = RetentionCutoff.of(rule, clock.instant());
        var parts = new LinkedHashMap<String, Supplier<StepResult>>();
        Consumer<TableSweeps.Sweep> add = sweep -> parts.put(sweep.key().table(), () -> sweeps.step(sweep, cutoff));
        add.accept(sweeps.ofRequests());
        add.accept(sweeps.ofStragglers());
        // Each request that is still there makes stragglers of its deliveries.
        parts.put(
                "delivery",
                () -> sweeps.step(sweeps.ofRequests(), cutoff) == StepResult.DONE
                        ? partitionRetention.step(cutoff)
                        : StepResult.LATER);
        sweeps.ofTheRest().forEach(add);
        parts.put("alert", () -> {
            alertRetention.removeLastRaisedBefore(cutoff.time());
            return StepResult.DONE;
        });
        parts.put("drop", () -> removeFiles(cutoff));

        long start = System.nanoTime();
        boolean done = true;
        for (var part : parts.entrySet()) {
            done &= attempt(part.getKey(), TIME_LIMIT.minusNanos(System.nanoTime() - start), part.getValue())
                    == StepResult.DONE;
        }
        return done;
    }

    /** On each node, as each may have a drop folder of its own. */
    private StepResult removeFiles(RetentionCutoff cutoff) {
        if (!cutoff.time().equals(filesRemovedUntil)) {
            drops.deleteReadBefore(cutoff.time());
            filesRemovedUntil = cutoff.time();
        }
        return StepResult.DONE;
    }

    private StepResult attempt(String part, Duration time, Supplier<StepResult> step) {
        try {
            return StepResult.repeatFor(time, step);
        } catch (RuntimeException e) {
            if (Database.isOutage(e)) {
                throw e;
            }
            failureLog.report("Retention of " + part, e);
            alerts.raise(
                    Alert.Kind.UPKEEP_FAILED,
                    "retention of " + part,
                    "What is due to go cannot be archived or removed, and stays; the log says why");
            return StepResult.LATER;
        }
    }
}
