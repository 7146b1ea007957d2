package dev.barid.retention;

import dev.barid.audience.AudienceRetention;
import dev.barid.callback.CallbackRetention;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.delivery.DeliveryRetention;
import dev.barid.delivery.NotificationRetention;
import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.ingress.file.drop.RefusedFileStore;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.shipment.ParcelRetention;
import dev.barid.webhook.UnmatchedEventRetention;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Removes expired rows from unpartitioned tables. Each is swept once a day, so rows that stay are seldom re-read. */
@Component
class TableSweeps {

    private static final int BATCH_SIZE = 1_000;

    /** @param remove is given the ids of expired rows, and skips those that must stay */
    record Sweep(TableKey key, BiConsumer<List<UUID>, RetentionCutoff> remove) {

        Sweep(String table, String column, BiConsumer<List<UUID>, RetentionCutoff> remove) {
            this(new TableKey(table, column), remove);
        }
    }

    private final SweepStore store;
    private final NotificationRetention notifications;
    private final DeliveryRetention deliveries;
    private final AudienceRetention audiences;
    private final Inboxes inboxes;
    private final ParcelRetention parcels;
    private final CallbackRetention callbacks;
    private final UnmatchedEventRetention events;
    private final ErasureStore erasures;
    private final AuditLog auditLog;
    private final HeldCampaignRetention heldCampaigns;
    private final RefusedFileStore files;
    private final Database database;

    TableSweeps(
            SweepStore store,
            NotificationRetention notifications,
            DeliveryRetention deliveries,
            AudienceRetention audiences,
            Inboxes inboxes,
            ParcelRetention parcels,
            CallbackRetention callbacks,
            UnmatchedEventRetention events,
            ErasureStore erasures,
            AuditLog auditLog,
            HeldCampaignRetention heldCampaigns,
            RefusedFileStore files,
            Database database) {
        this.store = store;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.audiences = audiences;
        this.inboxes = inboxes;
        this.parcels = parcels;
        this.callbacks = callbacks;
        this.events = events;
        this.erasures = erasures;
        this.auditLog = auditLog;
        this.heldCampaigns = heldCampaigns;
        this.files = files;
        this.database = database;
    }

    Sweep ofRequests() {
        return new Sweep("notification", "id", (ids, cutoff) -> notifications.removeRequests(ids, cutoff.now()));
    }

    Sweep ofStragglers() {
        return new Sweep("straggler", "delivery_id", (ids, cutoff) -> {
            List<UUID> finished = deliveries.lockFinished(ids, cutoff.now());
            cutoff.archive().add(PartitionRetention.ARCHIVED_AS, finished, deliveries::archiveLines);
            deliveries.remove(finished);
        });
    }

    /** A campaign is removed only after its deliveries, and an audience only after its campaigns. */
    List<Sweep> ofOtherTables() {
        return List.of(
                new Sweep("delivery_event_old", "delivery_id", (ids, cutoff) -> deliveries.removeStrayEvents(ids)),
                new Sweep("campaign", "notification_id", (ids, cutoff) -> {
                    heldCampaigns.remove(ids);
                    notifications.removeCampaigns(ids, cutoff.time());
                }),
                new Sweep("refused_file", "id", (ids, cutoff) -> files.delete(ids)),
                new Sweep("audience", "id", (ids, cutoff) -> audiences.remove(ids)),
                new Sweep("inbox_message", "delivery_id", (ids, cutoff) -> inboxes.delete(ids)),
                new Sweep("parcel", "id", (ids, cutoff) -> {
                    List<UUID> idle = parcels.lockIdle(ids, cutoff.time());
                    cutoff.archive().add("shipments", idle, parcels::archiveLines);
                    parcels.remove(idle);
                }),
                new Sweep(TableKey.CALLBACKS, (ids, cutoff) -> callbacks.removeDeadLetters(ids)),
                new Sweep(TableKey.UNMATCHED_EVENTS, (ids, cutoff) -> events.delete(ids)),
                new Sweep("erasure", "id", (ids, cutoff) -> erasures.removeFinished(ids)),
                new Sweep("operator_action", "id", (ids, cutoff) -> auditLog.remove(ids)));
    }

    StepResult step(Sweep sweep, RetentionCutoff cutoff) {
        return database.inTransaction(
                Pool.BACKGROUND,
                () -> store.tryLock(sweep.key().table())
                        .map(checkpoint -> stepFrom(
                                cutoff.time().equals(checkpoint.cutoff()) ? checkpoint.position() : Ids.MIN,
                                sweep,
                                cutoff))
                        .orElse(StepResult.LATER));
    }

    private StepResult stepFrom(@Nullable UUID after, Sweep sweep, RetentionCutoff cutoff) {
        if (after == null) {
            return StepResult.DONE;
        }
        List<UUID> ids = store.nextIds(sweep.key(), after, Ids.lowerBound(cutoff.time()), BATCH_SIZE);
        if (!ids.isEmpty()) {
            sweep.remove().accept(ids, cutoff);
        }
        boolean more = ids.size() == BATCH_SIZE;
        store.save(sweep.key().table(), cutoff.time(), more ? ids.get(BATCH_SIZE - 1) : null);
        return more ? StepResult.MORE : StepResult.DONE;
    }
}
