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
 * Archives and drops the daily partitions of deliveries, attempts and events, oldest first.
 *
 * <p>A straggler is a delivery that is still pending when its day expires. Stragglers are carried over into one small
 * partition. A day with too many is emptied row by row instead, and dropped once few enough are left.
 */
@Component
class PartitionRetention {
    static final String ARCHIVED_AS = "deliveries";

    /** The limit is low because all other work on deliveries waits while stragglers are copied. */
    static final int MAX_CARRIED = 1_000;

    private static final String TABLE = "delivery";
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
                () -> store.tryLock(TABLE)
                        .map(checkpoint -> stepFrom(requireNonNullElse(checkpoint.position(), Ids.MIN), cutoff))
                        .orElse(StepResult.LATER));
    }

    /** @param doneUntil the id up to which rows are already archived or removed */
    private StepResult stepFrom(UUID doneUntil, RetentionCutoff cutoff) {
        // Only the oldest day can be dropped, so a day that must stay also blocks the later ones.
        boolean blocked = false;
        for (Partitions.Day day : partitions.endedBy(cutoff.time())) {
            List<UUID> stragglers = List.of();
            if (!blocked) {
                deliveries.recordStragglers(day, MAX_CARRIED + 1);
                stragglers = deliveries.stragglersOf(day, MAX_CARRIED + 1);
                blocked = stragglers.size() > MAX_CARRIED;
            }
            if ((blocked || cutoff.archive().isEnabled())
                    && Ids.timeOf(doneUntil).isBefore(day.end())) {
                archiveOrRemoveBatch(day, doneUntil, blocked, cutoff);
                return StepResult.MORE;
            }
            if (!blocked) {
                return partitions.drop(day, stragglers) ? StepResult.MORE : StepResult.LATER;
            }
        }
        return StepResult.DONE;
    }

    private void archiveOrRemoveBatch(Partitions.Day day, UUID doneUntil, boolean removing, RetentionCutoff cutoff) {
        UUID after = Ids.timeOf(doneUntil).isBefore(Ids.timeOf(day.firstId())) ? day.firstId() : doneUntil;
        List<UUID> ids = deliveries.idsBetween(after, day.nextId(), BATCH_SIZE);
        List<UUID> deletable = deliveries.deletable(ids);
        cutoff.archive().add(ARCHIVED_AS, deletable, deliveries::archiveLines);
        if (removing) {
            deliveries.remove(deletable);
        }
        store.save(TABLE, cutoff.time(), ids.size() == BATCH_SIZE ? ids.get(BATCH_SIZE - 1) : day.nextId());
    }
}
