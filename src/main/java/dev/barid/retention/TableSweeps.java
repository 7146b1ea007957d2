package dev.barid.retention;

import dev.barid.audience.AudienceStore;
import dev.barid.callback.CallbackRetention;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.delivery.DeliveryRetention;
import dev.barid.delivery.NotificationRetention;
import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.ingress.file.drop.RefusedFileStore;
import dev.barid.notification.model.PastNotificationStore;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.shipment.ParcelRetention;
import dev.barid.webhook.UnmatchedEventStore;
import dev.barid.workflow.RunStore;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** Removes expired rows from unpartitioned tables. Each is swept once a day, so rows that stay are seldom re-read. */
@Component
class TableSweeps {
    private static final int BATCH_SIZE = 1_000;

    /** @param remove is given the ids of expired rows, and skips those that must stay */
    record Sweep(String name, String table, String idColumn, BiConsumer<List<UUID>, RetentionCutoff> remove) {
        Sweep(String table, String idColumn, BiConsumer<List<UUID>, RetentionCutoff> remove) {
            this(table, table, idColumn, remove);
        }
    }

    final Sweep runs;
    final Sweep requests;
    final Sweep pastRequests;
    final Sweep stragglers;

    /** It deletes nothing, but moves the expired requests to history. */
    final Sweep expiredRequests;

    /** A campaign is removed only after its deliveries, and an audience only after its campaigns. */
    final List<Sweep> otherTables;

    private final SweepStore store;
    private final Database database;

    TableSweeps(
            SweepStore store,
            NotificationRetention notifications,
            DeliveryRetention deliveries,
            AudienceStore audiences,
            Inboxes inboxes,
            ParcelRetention parcels,
            CallbackRetention callbacks,
            UnmatchedEventStore events,
            ErasureStore erasures,
            AuditLog auditLog,
            RefusedFileStore files,
            RunStore runStore,
            PastNotificationStore past,
            Database database) {
        this.store = store;
        this.database = database;
        this.runs = new Sweep("run", "id", (ids, cutoff) -> runStore.removeEndedBefore(ids, cutoff.time()));
        this.requests = new Sweep(
                "notification", "id", (ids, cutoff) -> notifications.removeRequests(ids, cutoff.now(), cutoff.time()));
        this.pastRequests = new Sweep(
                "past_notification", "id", (ids, cutoff) -> notifications.removePastRequests(ids, cutoff.now()));
        this.expiredRequests = new Sweep(
                "expired requests", "notification", "id", (ids, cutoff) -> past.moveExpired(ids, cutoff.now()));
        this.stragglers = new Sweep("straggler", "delivery_id", (ids, cutoff) -> {
            List<UUID> finished = deliveries.lockFinished(ids);
            cutoff.archive().add(PartitionRetention.ARCHIVED_AS, finished, deliveries::archiveLines);
            deliveries.remove(finished);
        });
        this.otherTables = List.of(
                new Sweep("delivery_event_old", "delivery_id", (ids, cutoff) -> deliveries.removeStrayEvents(ids)),
                new Sweep("campaign", "notification_id", (ids, cutoff) -> {
                    store.removeHeldCampaigns(ids);
                    notifications.removeCampaigns(ids, cutoff.time());
                }),
                new Sweep("refused_file", "id", (ids, cutoff) -> files.delete(ids)),
                new Sweep("audience", "id", (ids, cutoff) -> audiences.discardIfNoCampaign(ids)),
                new Sweep("inbox_message", "delivery_id", (ids, cutoff) -> inboxes.delete(ids)),
                new Sweep("parcel", "id", (ids, cutoff) -> {
                    List<UUID> idle = parcels.lockIdle(ids, cutoff.time());
                    cutoff.archive().add("shipments", idle, parcels::archiveLines);
                    parcels.remove(idle);
                }),
                new Sweep("work", "id", (ids, cutoff) -> callbacks.removeDeadLetters(ids)),
                new Sweep("unmatched_event", "id", (ids, cutoff) -> events.delete(ids)),
                new Sweep("erasure", "id", (ids, cutoff) -> erasures.removeFinished(ids)),
                new Sweep("operator_action", "id", (ids, cutoff) -> auditLog.remove(ids)));
    }

    StepResult step(Sweep sweep, RetentionCutoff cutoff) {
        return database.inTransaction(
                Pool.BACKGROUND,
                () -> store.tryLock(sweep.name())
                        .map(checkpoint -> stepFrom(checkpoint, sweep, cutoff))
                        .orElse(StepResult.LATER));
    }

    private StepResult stepFrom(SweepStore.Checkpoint checkpoint, Sweep sweep, RetentionCutoff cutoff) {
        UUID after = cutoff.time().equals(checkpoint.cutoff()) ? checkpoint.position() : Ids.MIN;
        if (after == null) {
            return StepResult.DONE;
        }
        List<UUID> ids =
                store.nextIds(sweep.table(), sweep.idColumn(), after, Ids.lowerBound(cutoff.time()), BATCH_SIZE);
        if (!ids.isEmpty()) {
            sweep.remove().accept(ids, cutoff);
        }
        boolean more = ids.size() == BATCH_SIZE;
        store.save(sweep.name(), cutoff.time(), more ? ids.get(BATCH_SIZE - 1) : null);
        return more ? StepResult.MORE : StepResult.DONE;
    }
}
