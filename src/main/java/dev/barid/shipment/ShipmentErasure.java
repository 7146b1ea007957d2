package dev.barid.shipment;

import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.tracking.Destination;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.erasure.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes a person out of a tenant's shipments. Those are still followed, for the tenant, and nobody is told of them. */
@Component
public class ShipmentErasure {

    private static final int SET_SIZE = 1_000;

    private final JdbcClient jdbc;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Timelines timelines;
    private final Subjects subjects;

    ShipmentErasure(JdbcClient jdbc, ParcelStore parcels, ParcelLedger ledger, Timelines timelines, Subjects subjects) {
        this.jdbc = jdbc;
        this.parcels = parcels;
        this.ledger = ledger;
        this.timelines = timelines;
        this.subjects = subjects;
    }

    /** In the caller's transaction. */
    public void erase(String tenant, Identity who) {
        List<String> hashes = who.addresses().stream()
                .map(subjects::ofSpellings)
                .flatMap(List::stream)
                .toList();
        Predicate<SealedRecipient> isTheirs =
                recipient -> (recipient.userId() != null && who.userIds().contains(recipient.userId()))
                        || recipient.addressHashes().stream().anyMatch(hashes::contains);
        // Until none is found, as a correction may move one to another parcel before the lock is taken.
        for (List<UUID> found = parcelsOf(tenant, who, hashes);
                !found.isEmpty();
                found = parcelsOf(tenant, who, hashes)) {
            List<Parcel> locked = parcels.lock(found);
            var unshared = new ArrayList<UUID>();
            for (Parcel parcel : locked) {
                List<Shipment> theirs = parcel.followersOf(tenant).stream()
                        .filter(shipment -> shipment.recipient != null && isTheirs.test(shipment.recipient))
                        .toList();
                for (Shipment shipment : theirs) {
                    shipment.recipient = null;
                    shipment.destination = Destination.NONE;
                    shipment.unsaved = true;
                }
                // The parcel's destination and scans are also those of any other shipment that may see them.
                if (!theirs.isEmpty()
                        && parcel.followers.stream()
                                .allMatch(shipment -> !shipment.unlocked || theirs.contains(shipment))) {
                    parcel.eraseDestination();
                    unshared.add(parcel.key.id());
                }
            }
            timelines.remove(unshared);
            ledger.save(locked);
        }
    }

    private List<UUID> parcelsOf(String tenant, Identity who, List<String> hashes) {
        return jdbc.sql("""
                        SELECT parcel_id FROM (
                            SELECT parcel_id, tenant FROM shipment WHERE user_id = ANY(:users)
                            UNION ALL SELECT parcel_id, tenant FROM shipment WHERE address_hashes[1] = ANY(:hashes)
                            UNION ALL SELECT parcel_id, tenant FROM shipment WHERE address_hashes[2] = ANY(:hashes)
                            OFFSET 0) AS naming
                        WHERE tenant = :tenant LIMIT :most
                        """)
                .param("users", Columns.texts(who.userIds()))
                .param("hashes", Columns.texts(hashes))
                .param("tenant", tenant)
                .param("most", SET_SIZE)
                .query(Row.mapper(row -> row.id("parcel_id")))
                .list();
    }
}
