package dev.barid.retention;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Shards;
import dev.barid.ingress.file.drop.DropRetention;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Removes expired data, table by table. Every node runs it. A table that fails or is locked holds up no other. */
@Component
public class RetentionJob {
    /** Well within the time that a stopping hub waits. When the time is up, each table still gets one step. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    private final RetentionSettings settings;
    private final TableSweeps sweeps;
    private final PartitionRetention partitionRetention;
    private final DropRetention drops;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final Shards shards;

    RetentionJob(
            RetentionSettings settings,
            TableSweeps sweeps,
            PartitionRetention partitionRetention,
            DropRetention drops,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock,
            Shards shards) {
        this.settings = settings;
        this.sweeps = sweeps;
        this.partitionRetention = partitionRetention;
        this.drops = drops;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
        this.shards = shards;
    }

    public void run() {
        if (shards.areReachable()) {
            keepOnly(settings);
        }
    }

    /** Once an hour, for the requests that are over an hour old. On one server, moving them would gain nothing. */
    public void moveExpiredRequests() {
        if (shards.areDistributed() && shards.areReachable()) {
            Instant now = clock.instant();
            Instant anHourAgo = now.truncatedTo(ChronoUnit.HOURS).minus(1, ChronoUnit.HOURS);
            var cutoff = new RetentionCutoff(anHourAgo, now, new Archive(settings.archive()));
            attempt(sweeps.expiredRequests.name(), TIME_LIMIT, () -> sweeps.step(sweeps.expiredRequests, cutoff));
        }
    }

    /** Returns whether all expired data is gone. If not, the next run continues where this one stopped. */
    @CanIgnoreReturnValue
    boolean keepOnly(RetentionSettings settings) {
        Instant now = clock.instant();
        Instant midnight = now.minus(settings.keep()).truncatedTo(ChronoUnit.DAYS);
        var cutoff = new RetentionCutoff(midnight, now, new Archive(settings.archive()));
        var parts = new LinkedHashMap<String, Supplier<StepResult>>();
        Consumer<TableSweeps.Sweep> add = sweep -> parts.put(sweep.table(), () -> sweeps.step(sweep, cutoff));
        // Each goes before the next: a request stays while it has runs, and its deliveries while it stays.
        Supplier<StepResult> runs = () -> sweeps.step(sweeps.runs, cutoff);
        Supplier<StepResult> requests = after(runs, () -> sweeps.step(sweeps.requests, cutoff));
        Supplier<StepResult> pastRequests = after(requests, () -> sweeps.step(sweeps.pastRequests, cutoff));
        parts.put(sweeps.runs.table(), runs);
        parts.put(sweeps.requests.table(), requests);
        parts.put(sweeps.pastRequests.table(), pastRequests);
        add.accept(sweeps.stragglers);
        parts.put("delivery", after(pastRequests, () -> partitionRetention.step(cutoff)));
        sweeps.otherTables.forEach(add);
        parts.put("alert", () -> {
            alerts.removeLastRaisedBefore(cutoff.time());
            return StepResult.DONE;
        });
        // Every node does this, as each may have its own drop folder.
        parts.put("drop", () -> drops.deleteReadBefore(cutoff.time()) ? StepResult.DONE : StepResult.LATER);

        long start = System.nanoTime();
        boolean done = true;
        for (var part : parts.entrySet()) {
            done &= attempt(part.getKey(), TIME_LIMIT.minusNanos(System.nanoTime() - start), part.getValue())
                    == StepResult.DONE;
        }
        return done;
    }

    private static Supplier<StepResult> after(Supplier<StepResult> earlier, Supplier<StepResult> step) {
        return () -> earlier.get() == StepResult.DONE ? step.get() : StepResult.LATER;
    }

    @CanIgnoreReturnValue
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
