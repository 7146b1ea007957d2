package dev.barid.shipment;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.erasure.ErasureTarget;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.TimelineStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes a person out of a tenant's shipments. Those are still followed, for the tenant, and nobody is told of them. */
@Component
public class ShipmentErasure {

    private static final int BATCH_SIZE = 1_000;

    private final JdbcClient jdbc;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TimelineStore timelines;
    private final IdentityHasher hasher;

    ShipmentErasure(
            JdbcClient jdbc,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TimelineStore timelines,
            IdentityHasher hasher) {
        this.jdbc = jdbc;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.timelines = timelines;
        this.hasher = hasher;
    }

    /** In the caller's transaction. */
    public void erase(String tenant, ErasureTarget who) {
        List<String> hashes = who.addresses().stream()
                .map(hasher::ofSpellings)
                .flatMap(List::stream)
                .toList();
        Predicate<EncryptedRecipient> isTheirs =
                recipient -> (recipient.userId() != null && who.userIds().contains(recipient.userId()))
                        || recipient.addressHashes().stream().anyMatch(hashes::contains);
        // Until none is found, as a correction may move one to another parcel before the lock is taken.
        for (List<UUID> found = parcelsOf(tenant, who, hashes);
                !found.isEmpty();
                found = parcelsOf(tenant, who, hashes)) {
            List<Parcel> locked = parcels.lock(found);
            var unshared = new ArrayList<UUID>();
            for (Parcel parcel : locked) {
                List<Shipment> theirs = parcel.shipmentsOf(tenant).stream()
                        .filter(shipment -> shipment.recipient != null && isTheirs.test(shipment.recipient))
                        .toList();
                for (Shipment shipment : theirs) {
                    shipment.recipient = null;
                    shipment.destination = Destination.NONE;
                    shipment.unsaved = true;
                }
                // The parcel's destination and scans are also those of any other shipment that may see them.
                if (!theirs.isEmpty()
                        && parcel.shipments.stream()
                                .allMatch(shipment -> !shipment.unlocked || theirs.contains(shipment))) {
                    parcel.eraseDestination();
                    unshared.add(parcel.key.id());
                }
            }
            timelines.remove(unshared);
            unitOfWork.save(locked);
        }
    }

    private List<UUID> parcelsOf(String tenant, ErasureTarget who, List<String> hashes) {
        return jdbc.sql("""
                        SELECT parcel_id FROM (
                            SELECT parcel_id, tenant FROM shipment WHERE user_id = ANY(:users)
                            UNION ALL SELECT parcel_id, tenant FROM shipment WHERE address_hashes[1] = ANY(:hashes)
                            UNION ALL SELECT parcel_id, tenant FROM shipment WHERE address_hashes[2] = ANY(:hashes)
                            OFFSET 0) AS naming
                        WHERE tenant = :tenant LIMIT :most
                        """)
                .param("users", SqlArrays.texts(who.userIds()))
                .param("hashes", SqlArrays.texts(hashes))
                .param("tenant", tenant)
                .param("most", BATCH_SIZE)
                .query(Row.mapper(row -> row.id("parcel_id")))
                .list();
    }
}
