package dev.barid.delivery;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.DeadLetters;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class DeliveryDeadLetters implements DeadLetters {
    private static final int BATCH_SIZE = 500;

    private final JdbcClient jdbc;
    private final DeliveryStore store;
    private final DeliveryUnitOfWork unitOfWork;
    private final DeliveryPlanner planner;
    private final TypeSnapshotStore snapshots;
    private final Database database;
    private final Clock clock;

    DeliveryDeadLetters(
            JdbcClient jdbc,
            DeliveryStore store,
            DeliveryUnitOfWork unitOfWork,
            DeliveryPlanner planner,
            TypeSnapshotStore snapshots,
            Database database,
            Clock clock) {
        this.jdbc = jdbc;
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.planner = planner;
        this.snapshots = snapshots;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        return store.read(matching(filter, after, limit)).stream()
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
                this::withoutStandIn,
                delivery -> delivery.replay(
                        planner.accountsFor(delivery.plan()),
                        snapshots.of(delivery.plan().header()).rules(),
                        clock.instant()),
                delivery -> delivery.state.isPending());
    }

    @Override
    public int discard(Filter filter) {
        return changeAll(filter, all -> all, delivery -> delivery.giveUp(StatusReason.DISCARDED), delivery -> true);
    }

    /** Leaves out those for which a fallback has gone out or still may, whichever of the user's devices made it. */
    private List<Delivery> withoutStandIn(List<Delivery> dead) {
        List<Delivery> devices =
                Stream.concat(dead.stream(), store.siblingsOf(dead).stream()).toList();
        List<Delivery> made = store.read(devices.stream()
                .map(Delivery::fallbackId)
                .filter(Objects::nonNull)
                .toList());
        Set<UUID> standIns = Stream.concat(made.stream(), store.siblingsOf(made).stream())
                .filter(fallback -> !fallback.state.sentNothing())
                .flatMap(fallback -> fallback.plan().family().stream())
                .collect(toSet());
        Set<UUID> covered = devices.stream()
                .filter(device -> device.fallbackId != null && standIns.contains(device.fallbackId))
                .flatMap(device -> device.plan().family().stream())
                .collect(toSet());
        return dead.stream()
                .filter(delivery -> !covered.contains(delivery.id()))
                .toList();
    }

    /** Moves on by id, so one that fails again at once is not replayed a second time. */
    private int changeAll(
            Filter filter,
            UnaryOperator<List<Delivery>> choose,
            Consumer<Delivery> change,
            Predicate<Delivery> counts) {
        int count = 0;
        List<UUID> ids = matching(filter, Ids.MIN, BATCH_SIZE);
        while (!ids.isEmpty()) {
            List<UUID> batch = ids;
            count += database.inTransaction(Pool.BACKGROUND, () -> {
                List<Delivery> chosen = choose.apply(store.lock(batch).stream()
                        .filter(delivery -> delivery.state == DeliveryState.DEAD_LETTER)
                        .toList());
                chosen.forEach(change);
                unitOfWork.save(chosen);
                return (int) chosen.stream().filter(counts).count();
            });
            ids = matching(filter, ids.get(ids.size() - 1), BATCH_SIZE);
        }
        return count;
    }

    private List<UUID> matching(Filter filter, UUID after, int limit) {
        return filter.bindTo(jdbc.sql("""
                        SELECT id FROM delivery_state AS dead, LATERAL (
                            SELECT tenant, channel || '.' || traffic_class AS lane FROM first_outcome WHERE id = dead.id OFFSET 0) AS plan
                        WHERE state = 'DEAD_LETTER' AND id > :after
                          AND (cardinality(:ids) = 0 OR id = ANY(:ids))
                          AND (:tenant::text IS NULL OR tenant = :tenant) AND (:lane::text IS NULL OR lane = :lane)
                          AND (:account::text IS NULL OR account = :account) AND (:reason::text IS NULL OR status_reason = :reason)
                        ORDER BY id LIMIT :limit
                        """))
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }
}
