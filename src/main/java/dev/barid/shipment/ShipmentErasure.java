package dev.barid.shipment;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.erasure.ErasureTarget;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.TimelineStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erases a person from a tenant's shipments. The shipments are still tracked, but notify nobody. */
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

    /** Runs in the caller's transaction. */
    public void erase(String tenant, ErasureTarget who) {
        List<String> hashes = who.addresses().stream()
                .map(hasher::ofSpellings)
                .flatMap(List::stream)
                .toList();
        Predicate<EncryptedRecipient> isTheirs =
                recipient -> (recipient.userId() != null && who.userIds().contains(recipient.userId()))
                        || recipient.addressHashes().stream().anyMatch(hashes::contains);
        // Search again until nothing is found: a correction may move a shipment before its parcel is locked.
        for (List<UUID> found = parcelsOf(tenant, who, hashes);
                !found.isEmpty();
                found = parcelsOf(tenant, who, hashes)) {
            List<Parcel> locked = parcels.lock(found);
            var unshared = new ArrayList<UUID>();
            for (Parcel parcel : locked) {
                if (parcel.eraseRecipients(tenant, isTheirs)) {
                    unshared.add(parcel.id());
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
                        WHERE tenant = :tenant LIMIT :limit
                        """)
                .param("users", SqlArrays.texts(who.userIds()))
                .param("hashes", SqlArrays.texts(hashes))
                .param("tenant", tenant)
                .param("limit", BATCH_SIZE)
                .query(Row.mapper(row -> row.id("parcel_id")))
                .list();
    }
}
