package dev.barid.retention;

import dev.barid.callback.StoredCallbacks;
import dev.barid.imports.drop.RefusedFiles;
import dev.barid.inbox.Inboxes;
import dev.barid.notification.audience.OldAudiences;
import dev.barid.notification.delivery.OldDeliveries;
import dev.barid.notification.delivery.OldNotifications;
import dev.barid.platform.Ids;
import dev.barid.platform.audit.OldActions;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.shipment.OldParcels;
import dev.barid.webhook.KeptEvents;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tables that are not partitioned. Each is gone through once a day, so what has to stay is looked at only that often. */
@Component
class Sweeps {

    private static final int SET_SIZE = 1_000;

    /** @param remove is given old ids, and leaves those that have to stay */
    record Sweep(Keys keys, BiConsumer<List<UUID>, Horizon> remove) {

        Sweep(String table, String column, BiConsumer<List<UUID>, Horizon> remove) {
            this(new Keys(table, column), remove);
        }
    }

    private final SweepStore store;
    private final OldNotifications notifications;
    private final OldDeliveries deliveries;
    private final OldAudiences audiences;
    private final Inboxes inboxes;
    private final OldParcels parcels;
    private final StoredCallbacks callbacks;
    private final KeptEvents events;
    private final ErasureStore erasures;
    private final OldActions actions;
    private final HeldCampaigns held;
    private final RefusedFiles files;
    private final Database database;

    Sweeps(
            SweepStore store,
            OldNotifications notifications,
            OldDeliveries deliveries,
            OldAudiences audiences,
            Inboxes inboxes,
            OldParcels parcels,
            StoredCallbacks callbacks,
            KeptEvents events,
            ErasureStore erasures,
            OldActions actions,
            HeldCampaigns held,
            RefusedFiles files,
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
        this.actions = actions;
        this.held = held;
        this.files = files;
        this.database = database;
    }

    Sweep ofRequests() {
        return new Sweep("notification", "id", (ids, horizon) -> notifications.removeRequests(ids, horizon.now()));
    }

    Sweep ofStragglers() {
        return new Sweep("straggler", "delivery_id", (ids, horizon) -> {
            List<UUID> finished = deliveries.lockFinished(ids, horizon.now());
            horizon.archive().add(History.ARCHIVED_AS, finished, deliveries::archiveLines);
            deliveries.remove(finished);
        });
    }

    /** A campaign waits for its deliveries to go, and an audience for its campaigns. */
    List<Sweep> ofTheRest() {
        return List.of(
                new Sweep("delivery_event_old", "delivery_id", (ids, horizon) -> deliveries.removeStrayEvents(ids)),
                new Sweep("campaign", "notification_id", (ids, horizon) -> {
                    held.remove(ids);
                    notifications.removeCampaigns(ids, horizon.time());
                }),
                new Sweep("refused_file", "id", (ids, horizon) -> files.remove(ids)),
                new Sweep("audience", "id", (ids, horizon) -> audiences.remove(ids)),
                new Sweep("inbox_message", "delivery_id", (ids, horizon) -> inboxes.remove(ids)),
                new Sweep("parcel", "id", (ids, horizon) -> {
                    List<UUID> idle = parcels.lockIdle(ids, horizon.time());
                    horizon.archive().add("shipments", idle, parcels::archiveLines);
                    parcels.remove(idle);
                }),
                new Sweep(Keys.CALLBACKS, (ids, horizon) -> callbacks.removeDead(ids)),
                new Sweep(Keys.UNMATCHED_EVENTS, (ids, horizon) -> events.remove(ids)),
                new Sweep("erasure", "id", (ids, horizon) -> erasures.removeFinished(ids)),
                new Sweep("operator_action", "id", (ids, horizon) -> actions.remove(ids)));
    }

    Progress step(Sweep sweep, Horizon horizon) {
        return database.inTransaction(
                Pool.BACKGROUND,
                () -> store.tryLock(sweep.keys().table())
                        .map(mark -> stepFrom(
                                horizon.time().equals(mark.horizon()) ? mark.position() : Ids.BEFORE_ALL,
                                sweep,
                                horizon))
                        .orElse(Progress.LATER));
    }

    private Progress stepFrom(@Nullable UUID after, Sweep sweep, Horizon horizon) {
        if (after == null) {
            return Progress.DONE;
        }
        List<UUID> ids = store.next(sweep.keys(), after, Ids.floor(horizon.time()), SET_SIZE);
        if (!ids.isEmpty()) {
            sweep.remove().accept(ids, horizon);
        }
        boolean more = ids.size() == SET_SIZE;
        store.save(sweep.keys().table(), horizon.time(), more ? ids.get(SET_SIZE - 1) : null);
        return more ? Progress.MORE : Progress.DONE;
    }
}
