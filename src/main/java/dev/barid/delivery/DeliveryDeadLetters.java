package dev.barid.delivery;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.DeadLetters;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class DeliveryDeadLetters implements DeadLetters {
    private static final int SET_SIZE = 500;
    private static final String WITHOUT_STAND_IN = """
            AND NOT EXISTS (
                SELECT FROM delivery AS device
                JOIN delivery AS made ON made.id = device.fallback_id
                JOIN delivery AS fallback ON fallback.id = ANY(array_append(made.siblings, made.id))
                WHERE device.id = ANY(array_append(delivery.siblings, delivery.id))
                  AND fallback.state NOT IN ('FAILED_PERMANENT', 'SUPPRESSED', 'EXPIRED'))
            """;

    private final JdbcClient jdbc;
    private final DeliveryUnitOfWork unitOfWork;
    private final DeliveryPlanner planner;
    private final TypeSnapshotStore snapshots;
    private final Database database;
    private final Clock clock;

    DeliveryDeadLetters(
            JdbcClient jdbc,
            DeliveryUnitOfWork unitOfWork,
            DeliveryPlanner planner,
            TypeSnapshotStore snapshots,
            Database database,
            Clock clock) {
        this.jdbc = jdbc;
        this.unitOfWork = unitOfWork;
        this.planner = planner;
        this.snapshots = snapshots;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        return matching(filter, after, limit, "", "").stream()
                .map(delivery -> new DeadLetter(
                        delivery.id(),
                        delivery.plan().lane(),
                        delivery.plan().header().tenant(),
                        String.valueOf(delivery.reason),
                        delivery.claim().map(Claim::account).orElse(null),
                        delivery.tries.calls(),
                        delivery.tries.maybeSent(),
                        delivery.fallbackId,
                        delivery.plan().header().expiresAt()))
                .toList();
    }

    @Override
    public int replay(Filter filter) {
        return changeAll(
                filter,
                WITHOUT_STAND_IN,
                delivery -> delivery.replay(
                        planner.accountsFor(delivery.plan()),
                        snapshots.of(delivery.plan().header()).rules(),
                        clock.instant()));
    }

    @Override
    public int discard(Filter filter) {
        return changeAll(filter, "", delivery -> delivery.giveUp(StatusReason.DISCARDED));
    }

    /** Moves on by id, so one that fails again at once is not replayed a second time. */
    private int changeAll(Filter filter, String condition, Consumer<Delivery> change) {
        int count = 0;
        UUID after = Ids.MIN;
        while (true) {
            UUID from = after;
            List<Delivery> set = database.inTransaction(Pool.BACKGROUND, () -> {
                List<Delivery> locked = matching(filter, from, SET_SIZE, condition, "FOR UPDATE");
                locked.forEach(change);
                unitOfWork.save(locked);
                return locked;
            });
            count += set.size();
            if (set.size() < SET_SIZE) {
                return count;
            }
            after = set.get(set.size() - 1).id();
        }
    }

    private List<Delivery> matching(Filter filter, UUID after, int limit, String condition, String locking) {
        return filter.bindTo(jdbc.sql("""
                SELECT %s FROM delivery
                WHERE state = 'DEAD_LETTER' AND id > :after
                  AND (cardinality(:ids) = 0 OR id = ANY(:ids))
                  AND (:tenant::text IS NULL OR tenant = :tenant)
                  AND (:lane::text IS NULL OR channel || '.' || traffic_class = :lane)
                  AND (:account::text IS NULL OR account = :account)
                  AND (:reason::text IS NULL OR status_reason = :reason)
                %s
                ORDER BY id LIMIT :limit %s
                """.formatted(DeliveryRows.COLUMNS, condition, locking)))
                .param("after", after)
                .param("limit", limit)
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }
}
