package dev.barid.notification.status;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.feed.DeliveryFeedStore;
import dev.barid.delivery.feed.DeliveryFilter;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.UserKey;
import java.time.Instant;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** A tenant's or a user's messages across notifications, for the application's own screens. */
@Component
public class DeliveryFeed {
    public record Entry(@JsonUnwrapped DeliveryView delivery, String notificationType, Instant createdAt) {}

    private final DeliveryFeedStore store;
    private final TypeSnapshotStore snapshots;
    private final Database database;

    DeliveryFeed(DeliveryFeedStore store, TypeSnapshotStore snapshots, Database database) {
        this.store = store;
        this.snapshots = snapshots;
        this.database = database;
    }

    /** It does not use the intake's connections, which a few searches for something rare would exhaust. */
    public Page<Entry> newest(DeliveryFilter filter, Page.Request page) {
        return database.using(Pool.BACKGROUND, () -> store.newest(filter, page).map(this::entryOf));
    }

    public void forEachOf(UserKey user, Consumer<Entry> action) {
        database.run(
                Pool.BACKGROUND,
                () -> store.forEachOfUser(user.tenant(), user.userId(), delivery -> action.accept(entryOf(delivery))));
    }

    private Entry entryOf(Delivery delivery) {
        String type = snapshots.of(delivery.plan().header()).rules().type();
        return new Entry(DeliveryView.of(delivery), type, Ids.timeOf(delivery.id()));
    }
}
