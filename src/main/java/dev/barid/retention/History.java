package dev.barid.retention;

import static java.util.Objects.requireNonNullElse;

import dev.barid.notification.delivery.OldDeliveries;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Partitions;
import dev.barid.platform.database.Pool;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Retires the days of deliveries, attempts and events, oldest first. A day is archived and then dropped, and its
 * stragglers are carried over. One with too many to carry is emptied row by row, and dropped when they are fewer.
 */
@Component
class History {

    static final String ARCHIVED_AS = "deliveries";

    /** They are copied while all other work on deliveries waits. */
    static final int MOST_CARRIED = 1_000;

    private static final Keys DELIVERIES = new Keys("delivery", "id");
    private static final int SET_SIZE = 5_000;

    private final SweepStore store;
    private final Partitions partitions;
    private final OldDeliveries deliveries;
    private final Database database;

    History(SweepStore store, Partitions partitions, OldDeliveries deliveries, Database database) {
        this.store = store;
        this.partitions = partitions;
        this.deliveries = deliveries;
        this.database = database;
    }

    Progress step(Horizon horizon) {
        return database.inTransaction(
                Pool.BACKGROUND,
                () -> store.tryLock(DELIVERIES.table())
                        .map(mark -> stepFrom(requireNonNullElse(mark.position(), Ids.BEFORE_ALL), horizon))
                        .orElse(Progress.LATER));
    }

    /** @param passed up to which the rows are archived or removed */
    private Progress stepFrom(UUID passed, Horizon horizon) {
        // Only the oldest day can be dropped, so one that has to stay holds those after it too.
        boolean held = false;
        for (Partitions.Day day : partitions.endedBy(horizon.time())) {
            List<UUID> stragglers = List.of();
            if (!held) {
                deliveries.noteStragglers(day, horizon.now(), MOST_CARRIED + 1);
                stragglers = deliveries.stragglersOf(day, MOST_CARRIED + 1);
                held = stragglers.size() > MOST_CARRIED;
            }
            if ((held || horizon.archive().isKept()) && Ids.timeOf(passed).isBefore(day.end())) {
                pass(day, passed, held, horizon);
                return Progress.MORE;
            }
            if (!held) {
                return partitions.drop(day, stragglers) ? Progress.MORE : Progress.LATER;
            }
        }
        return Progress.DONE;
    }

    private void pass(Partitions.Day day, UUID passed, boolean removing, Horizon horizon) {
        UUID after = Ids.timeOf(passed).isBefore(Ids.timeOf(day.firstId())) ? day.firstId() : passed;
        List<UUID> ids = store.next(DELIVERIES, after, day.nextId(), SET_SIZE);
        List<UUID> leaving = deliveries.leaving(ids, horizon.now());
        horizon.archive().add(ARCHIVED_AS, leaving, deliveries::archiveLines);
        if (removing) {
            deliveries.remove(leaving);
        }
        store.save(DELIVERIES.table(), horizon.time(), ids.size() == SET_SIZE ? ids.get(SET_SIZE - 1) : day.nextId());
    }
}
