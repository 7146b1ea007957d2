package dev.barid.retention;

import static java.util.Objects.requireNonNullElse;

import dev.barid.delivery.DeliveryRetention;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Pool;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Retires the days of deliveries, attempts and events, oldest first. A day is archived and then dropped, and its
 * stragglers are carried over. One with too many to carry is emptied row by row, and dropped when they are fewer.
 */
@Component
class PartitionRetention {

    static final String ARCHIVED_AS = "deliveries";

    /** They are copied while all other work on deliveries waits. */
    static final int MAX_CARRIED = 1_000;

    private static final TableKey DELIVERIES = new TableKey("delivery", "id");
    private static final int BATCH_SIZE = 5_000;

    private final SweepStore store;
    private final Partitions partitions;
    private final DeliveryRetention deliveries;
    private final Database database;

    PartitionRetention(SweepStore store, Partitions partitions, DeliveryRetention deliveries, Database database) {
        this.store = store;
        this.partitions = partitions;
        this.deliveries = deliveries;
        this.database = database;
    }

    StepResult step(RetentionCutoff cutoff) {
        return database.inTransaction(
                Pool.BACKGROUND,
                () -> store.tryLock(DELIVERIES.table())
                        .map(checkpoint -> stepFrom(requireNonNullElse(checkpoint.position(), Ids.MIN), cutoff))
                        .orElse(StepResult.LATER));
    }

    /** @param passed up to which the rows are archived or removed */
    private StepResult stepFrom(UUID passed, RetentionCutoff cutoff) {
        // Only the oldest day can be dropped, so one that has to stay holds those after it too.
        boolean held = false;
        for (Partitions.Day day : partitions.endedBy(cutoff.time())) {
            List<UUID> stragglers = List.of();
            if (!held) {
                deliveries.recordStragglers(day, cutoff.now(), MAX_CARRIED + 1);
                stragglers = deliveries.stragglersOf(day, MAX_CARRIED + 1);
                held = stragglers.size() > MAX_CARRIED;
            }
            if ((held || cutoff.archive().isEnabled()) && Ids.timeOf(passed).isBefore(day.end())) {
                archiveOrRemoveBatch(day, passed, held, cutoff);
                return StepResult.MORE;
            }
            if (!held) {
                return partitions.drop(day, stragglers) ? StepResult.MORE : StepResult.LATER;
            }
        }
        return StepResult.DONE;
    }

    private void archiveOrRemoveBatch(Partitions.Day day, UUID passed, boolean removing, RetentionCutoff cutoff) {
        UUID after = Ids.timeOf(passed).isBefore(Ids.timeOf(day.firstId())) ? day.firstId() : passed;
        List<UUID> ids = store.nextIds(DELIVERIES, after, day.nextId(), BATCH_SIZE);
        List<UUID> leaving = deliveries.deletable(ids, cutoff.now());
        cutoff.archive().add(ARCHIVED_AS, leaving, deliveries::archiveLines);
        if (removing) {
            deliveries.remove(leaving);
        }
        store.save(
                DELIVERIES.table(), cutoff.time(), ids.size() == BATCH_SIZE ? ids.get(BATCH_SIZE - 1) : day.nextId());
    }
}
