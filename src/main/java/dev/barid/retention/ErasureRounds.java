package dev.barid.retention;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.dispatch.Isolation;
import dev.barid.platform.Ids;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.recipient.erasure.Erased;
import dev.barid.recipient.erasure.ErasureStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finishes erasures. A round takes all that wait, so a thousand of them open a tenant's audiences once. */
@Component
public class ErasureRounds {

    private static final int MOST_IN_A_ROUND = 10_000;

    /** Half of the timer's period, shared between the tenants. */
    private static final Duration TURN = Duration.ofMillis(500);

    private final Cache<UUID, Erased> opened = Caffeine.newBuilder()
            .maximumSize(20)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    private final ErasureStore erasures;
    private final RoundStore rounds;
    private final ErasureStages stages;
    private final Database database;
    private final Alerts alerts;
    private final Trouble trouble;
    private final Clock clock;

    ErasureRounds(
            ErasureStore erasures,
            RoundStore rounds,
            ErasureStages stages,
            Database database,
            Alerts alerts,
            Trouble trouble,
            Clock clock) {
        this.erasures = erasures;
        this.rounds = rounds;
        this.stages = stages;
        this.database = database;
        this.alerts = alerts;
        this.trouble = trouble;
        this.clock = clock;
    }

    public void advance() {
        List<String> tenants = erasures.tenantsWithUnfinished();
        Isolation.each(
                tenants,
                tenant -> Progress.within(
                        TURN.dividedBy(tenants.size()),
                        () -> database.inTransaction(Pool.BACKGROUND, () -> step(tenant))),
                (tenant, failure) -> {
                    trouble.report("Erasing", failure);
                    alerts.raise(
                            Alert.Kind.UPKEEP_FAILED,
                            "erasures of " + tenant,
                            "They cannot be finished, and are tried again; the log says why");
                });
    }

    private Progress step(String tenant) {
        if (!rounds.tryLock(tenant)) {
            return Progress.LATER;
        }
        return rounds.find(tenant)
                .or(() -> begin(tenant))
                .map(round -> step(tenant, round))
                .orElse(Progress.DONE);
    }

    private Optional<Round> begin(String tenant) {
        UUID id = Ids.at(clock.instant());
        return erasures.assign(tenant, id, MOST_IN_A_ROUND) ? Optional.of(Round.begin(id)) : Optional.empty();
    }

    private Progress step(String tenant, Round round) {
        ErasureStages.Step step = stages.step(round, opened.get(round.id(), id -> erasures.of(tenant, id)));
        Optional.ofNullable(step.position())
                .map(round::at)
                .or(round::inNextStage)
                .ifPresentOrElse(next -> rounds.save(tenant, next), () -> finish(tenant, round));
        return step.waits() ? Progress.LATER : Progress.MORE;
    }

    private void finish(String tenant, Round round) {
        erasures.finish(tenant, round.id(), clock.instant());
        rounds.remove(tenant);
        opened.invalidate(round.id());
    }
}
