package dev.barid.retention.erasure;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.erasure.ErasureBatch;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.retention.StepResult;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finishes erasures in the background. One run takes all that wait, so it decrypts a tenant's audiences only once. */
@Component
public class ErasureProcessor {
    private static final int MAX_ERASURES_PER_RUN = 10_000;

    /** Half of the job's period, which the tenants share. */
    private static final Duration TIME_LIMIT = Duration.ofMillis(500);

    private final Cache<UUID, ErasureBatch> decrypted = Caffeine.newBuilder()
            .maximumSize(20)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    private final ErasureStore erasures;
    private final ErasureRunStore runs;
    private final ErasureStages stages;
    private final Database database;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;

    ErasureProcessor(
            ErasureStore erasures,
            ErasureRunStore runs,
            ErasureStages stages,
            Database database,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock) {
        this.erasures = erasures;
        this.runs = runs;
        this.stages = stages;
        this.database = database;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public void advance() {
        List<String> tenants = erasures.tenantsWithUnfinished();
        FailureIsolation.each(
                tenants,
                tenant -> StepResult.repeatFor(
                        TIME_LIMIT.dividedBy(tenants.size()),
                        () -> database.inTransaction(Pool.BACKGROUND, () -> step(tenant))),
                (tenant, failure) -> {
                    failureLog.report("Erasing", failure);
                    alerts.raise(
                            Alert.Kind.UPKEEP_FAILED,
                            "erasures of " + tenant,
                            "They cannot be finished, and are tried again; the log says why");
                });
    }

    private StepResult step(String tenant) {
        if (!runs.tryLock(tenant)) {
            return StepResult.LATER;
        }
        ErasureRun run = runs.find(tenant).orElse(null);
        if (run == null) {
            run = new ErasureRun(Ids.at(clock.instant()), ErasureRun.Stage.DELIVERIES, null);
            if (!erasures.assignToRun(tenant, run.id(), MAX_ERASURES_PER_RUN)) {
                return StepResult.DONE;
            }
        }
        ErasureStages.Step step = stages.step(run, decrypted.get(run.id(), id -> erasures.batchOf(tenant, id)));
        Optional<ErasureRun> next = run.advancedTo(step.position());
        if (next.isPresent()) {
            runs.save(tenant, next.get());
        } else {
            erasures.finish(tenant, run.id(), clock.instant());
            runs.remove(tenant);
            decrypted.invalidate(run.id());
        }
        return step.waits() ? StepResult.LATER : StepResult.MORE;
    }
}
