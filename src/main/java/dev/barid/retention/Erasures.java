package dev.barid.retention;

import dev.barid.inbox.Inboxes;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.recipient.erasure.Identity;
import dev.barid.recipient.user.Users;
import dev.barid.shipment.ShipmentErasure;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Accepts erasures. What an index finds quickly goes in that commit, and {@link ErasureRounds} does the rest. */
@Component
public class Erasures {

    private final Users users;
    private final ShipmentErasure shipments;
    private final Inboxes inboxes;
    private final ErasureStore store;
    private final Database database;
    private final Clock clock;

    Erasures(
            Users users,
            ShipmentErasure shipments,
            Inboxes inboxes,
            ErasureStore store,
            Database database,
            Clock clock) {
        this.users = users;
        this.shipments = shipments;
        this.inboxes = inboxes;
        this.store = store;
        this.database = database;
        this.clock = clock;
    }

    public ErasureStore.View accept(String tenant, Contact named) {
        return database.inTransaction(Pool.INTAKE, () -> {
            Identity who = users.identify(tenant, named);
            shipments.erase(tenant, who);
            // Only now, so that it covers the last notification that a shipment could raise.
            Instant now = clock.instant();
            users.erase(tenant, who, now);
            who.usersIn(tenant).forEach(user -> inboxes.erase(user, now));
            return store.add(tenant, who, now);
        });
    }

    public Optional<ErasureStore.View> find(String tenant, UUID id) {
        return database.using(Pool.INTAKE, () -> store.find(tenant, id));
    }
}
