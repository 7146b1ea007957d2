package dev.barid.shipment;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.WorkStore;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.erasure.ErasureTarget;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.TimelineStore;
import dev.barid.shipment.store.TransitTimeStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Applies retention and erasure to parcels, with their shipments and scans. */
@Component
public class ParcelRetention {
    private static final int ERASURE_BATCH_SIZE = 1_000;

    private final JdbcClient jdbc;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TimelineStore timelines;
    private final IdentityHasher hasher;
    private final Accounts accounts;
    private final WorkStore queue;
    private final OutboxEntries outbox;
    private final TransitTimeStore transitTimes;

    ParcelRetention(
            JdbcClient jdbc,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TimelineStore timelines,
            IdentityHasher hasher,
            Accounts accounts,
            WorkStore queue,
            OutboxEntries outbox,
            TransitTimeStore transitTimes) {
        this.outbox = outbox;
        this.transitTimes = transitTimes;
        this.queue = queue;
        this.jdbc = jdbc;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.timelines = timelines;
        this.hasher = hasher;
        this.accounts = accounts;
    }

    /** Returns, in order, the parcels that are unchanged {@code since} and need no call to a configured account. */
    public List<UUID> lockIdle(List<UUID> ids, Instant since) {
        return jdbc.sql("""
                        SELECT id FROM parcel
                        WHERE id = ANY(:ids) AND changed_at < :since AND (work IS NULL OR account <> ALL(:accounts))
                        AND NOT EXISTS (SELECT FROM parcel_update WHERE parcel_id = parcel.id OFFSET 0)
                        ORDER BY id FOR UPDATE SKIP LOCKED
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("since", Row.timestamp(since))
                .param("accounts", accounts.all().stream().map(Account::name).toArray(String[]::new))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** Returns a JSON line for each shipment, with only the hub's own ids, names and codes, so no personal data. */
    public List<String> archiveLines(List<UUID> ids) {
        return jdbc.sql("""
                        SELECT jsonb_build_object(
                            'shipment_id', shipment.id, 'tenant', shipment.tenant, 'class', shipment.traffic_class, 'provider', account,
                            'registration', registration, 'registration_reason', reason, 'registered_at', registered_at,
                            'status', whereabouts -> 'status', 'status_at', whereabouts -> 'status_at')::text AS line
                        FROM shipment, LATERAL (SELECT * FROM parcel WHERE id = parcel_id OFFSET 0) AS parcel
                        WHERE parcel_id = ANY(:parcels) ORDER BY shipment.id
                        """)
                .param("parcels", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.text("line")))
                .list();
    }

    public void remove(List<UUID> ids) {
        timelines.remove(ids);
        List<UUID> timers = jdbc.sql("""
                        WITH removed AS (DELETE FROM shipment WHERE parcel_id = ANY(:ids) RETURNING id, delay_timer),
                        listings AS (DELETE FROM shipment_listing WHERE id = ANY(ARRAY(SELECT id FROM removed))),
                        corrections AS (DELETE FROM shipment_correction WHERE shipment_id = ANY(ARRAY(SELECT id FROM removed)))
                        SELECT delay_timer FROM removed WHERE delay_timer IS NOT NULL
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("delay_timer")))
                .list();
        outbox.replaceTimers(timers, Map.of());
        transitTimes.removeOld();
        queue.remove(jdbc.sql("""
                        WITH removed AS (DELETE FROM parcel WHERE id = ANY(:ids) RETURNING work)
                        SELECT work FROM removed WHERE work IS NOT NULL
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("work")))
                .list());
    }

    /** Erases a person in the caller's transaction. That person's shipments are still tracked, but notify nobody. */
    public void erase(String tenant, ErasureTarget who) {
        List<String> hashes = who.addresses().stream()
                .map(hasher::ofSpellings)
                .flatMap(List::stream)
                .toList();
        Predicate<EncryptedRecipient> isTheirs =
                recipient -> (recipient.userId() != null && who.userIds().contains(recipient.userId()))
                        || recipient.addressHashes().stream().anyMatch(hashes::contains);
        // Search again until nothing is found: a correction may move a shipment before its parcel is locked.
        List<UUID> found = parcelsNaming(tenant, who, hashes);
        while (!found.isEmpty()) {
            Collection<Parcel> locked = parcels.lock(found).values();
            var unshared = new ArrayList<UUID>();
            for (Parcel parcel : locked) {
                if (parcel.eraseRecipients(tenant, isTheirs)) {
                    unshared.add(parcel.id());
                }
            }
            timelines.remove(unshared);
            unitOfWork.save(locked);
            found = parcelsNaming(tenant, who, hashes);
        }
    }

    private List<UUID> parcelsNaming(String tenant, ErasureTarget who, List<String> hashes) {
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
                .param("limit", ERASURE_BATCH_SIZE)
                .query(Row.mapper(row -> row.id("parcel_id")))
                .list();
    }
}
