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
        return runs.find(tenant)
                .or(() -> begin(tenant))
                .map(run -> step(tenant, run))
                .orElse(StepResult.DONE);
    }

    private Optional<ErasureRun> begin(String tenant) {
        UUID id = Ids.at(clock.instant());
        return erasures.assignToRun(tenant, id, MAX_ERASURES_PER_RUN)
                ? Optional.of(ErasureRun.begin(id))
                : Optional.empty();
    }

    private StepResult step(String tenant, ErasureRun run) {
        ErasureStages.Step step = stages.step(run, decrypted.get(run.id(), id -> erasures.batchOf(tenant, id)));
        Optional.ofNullable(step.position())
                .map(run::at)
                .or(run::inNextStage)
                .ifPresentOrElse(next -> runs.save(tenant, next), () -> finish(tenant, run));
        return step.waits() ? StepResult.LATER : StepResult.MORE;
    }

    private void finish(String tenant, ErasureRun run) {
        erasures.finish(tenant, run.id(), clock.instant());
        runs.remove(tenant);
        decrypted.invalidate(run.id());
    }
}
