package dev.barid.retention.erasure;

import dev.barid.audience.TopicStore;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.recipient.erasure.ErasureTarget;
import dev.barid.recipient.user.UserService;
import dev.barid.shipment.ParcelRetention;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Accepts an erasure, and at once removes what an index finds quickly. {@link ErasureProcessor} does the rest. */
@Component
public class ErasureIntake {
    private final UserService users;
    private final ParcelRetention parcels;
    private final Inboxes inboxes;
    private final ErasureStore store;
    private final Database database;
    private final Clock clock;
    private final TopicStore topics;

    ErasureIntake(
            UserService users,
            ParcelRetention parcels,
            Inboxes inboxes,
            ErasureStore store,
            Database database,
            Clock clock,
            TopicStore topics) {
        this.topics = topics;
        this.users = users;
        this.parcels = parcels;
        this.inboxes = inboxes;
        this.store = store;
        this.database = database;
        this.clock = clock;
    }

    public ErasureStore.View accept(String tenant, Contact named) {
        return database.inTransaction(Pool.INTAKE, () -> {
            ErasureTarget who = users.erasureTarget(tenant, named);
            parcels.erase(tenant, who);
            // Take the time only now, so that the erasure covers any notification that a shipment has just sent.
            Instant now = clock.instant();
            users.erase(tenant, who, now);
            who.usersIn(tenant).forEach(user -> inboxes.erase(user, now));
            topics.unsubscribeEverywhere(tenant, who.userIds());
            return store.add(tenant, who, now);
        });
    }

    public Optional<ErasureStore.View> find(String tenant, UUID id) {
        return database.using(Pool.INTAKE, () -> store.find(tenant, id));
    }
}
