package dev.barid.shipment.store;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelRows;
import dev.barid.shipment.model.Shipment;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Loads and saves parcels, each with its shipments. Locks are taken in number order, which prevents deadlocks. */
@Component
public class ParcelStore {

    /** Just enough of a parcel to decide whether a push is about it. */
    public record Candidate(
            UUID id,
            String number,
            @Nullable String requestedCarrier,
            @Nullable String providerCarrier) {}

    private final JdbcClient jdbc;
    private final ParcelRows rows;
    private final ShipmentStore shipments;

    ParcelStore(JdbcClient jdbc, ParcelRows rows, ShipmentStore shipments) {
        this.jdbc = jdbc;
        this.rows = rows;
        this.shipments = shipments;
    }

    public List<Parcel> find(Collection<UUID> ids) {
        return loadWithShipments(
                jdbc.sql("SELECT * FROM parcel WHERE id = ANY(:ids)").param("ids", SqlArrays.ids(ids)));
    }

    public Map<UUID, Parcel> lockById(Collection<UUID> ids) {
        return lock(ids).stream().collect(toMap(Parcel::id, parcel -> parcel));
    }

    public List<Parcel> lock(Collection<UUID> ids) {
        // Sort by an expression, or the planner walks the whole index of numbers to avoid the sort.
        return loadWithShipments(
                jdbc.sql("SELECT * FROM parcel WHERE id = ANY(:ids) ORDER BY number || '', account, variant FOR UPDATE")
                        .param("ids", SqlArrays.ids(ids)));
    }

    /** Locks the parcels with these numbers on every account. */
    public List<Parcel> lockNumbers(Collection<String> numbers) {
        return loadWithShipments(jdbc.sql(
                        "SELECT * FROM parcel WHERE number = ANY(:numbers) ORDER BY number, account, variant FOR UPDATE")
                .param("numbers", SqlArrays.texts(numbers)));
    }

    public List<Parcel> lockDue(BacklogKey backlog, Instant now, int limit) {
        return loadWithShipments(
                backlog.bindTo(jdbc.sql("""
                SELECT * FROM parcel
                WHERE lane = :lane AND account = :account AND turn_of = :tenant AND errand = :errand AND batch IS NULL AND due_at <= :now
                ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED
                """)).param("now", Row.timestamp(now)).param("limit", limit));
    }

    public List<Parcel> lockBisectGroup(UUID bisectGroup, BacklogKey backlog, Instant now) {
        return loadWithShipments(
                backlog.bindTo(jdbc.sql("""
                SELECT * FROM parcel
                WHERE cohort = :cohort AND (lane, account, turn_of, errand) IS NOT DISTINCT FROM (:lane, :account, :tenant, :errand)
                  AND batch IS NULL AND due_at <= :now
                FOR UPDATE SKIP LOCKED
                """)).param("cohort", bisectGroup).param("now", Row.timestamp(now)));
    }

    public List<Parcel> lockExpired(TrafficClass lane, Instant now, int limit) {
        return loadWithShipments(jdbc.sql("""
                SELECT * FROM parcel WHERE lane = :lane AND expires_at <= :now AND batch IS NULL
                ORDER BY expires_at LIMIT :limit FOR UPDATE SKIP LOCKED
                """)
                .param("lane", lane.toString())
                .param("now", Row.timestamp(now))
                .param("limit", limit));
    }

    /** Returns the parcels whose record at the provider is shared with a parcel that has an active shipment. */
    public Set<UUID> sharingARecord(Collection<UUID> ids) {
        return Set.copyOf(jdbc.sql("""
        SELECT id FROM parcel WHERE id = ANY(:ids) AND EXISTS (
            SELECT FROM parcel AS twin JOIN shipment ON parcel_id = twin.id AND NOT stopped
            WHERE twin.number = parcel.number AND twin.account = parcel.account AND twin.provider_carrier = parcel.provider_carrier
              AND NOT twin.superseded)
        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("id")))
                .list());
    }

    public List<Candidate> candidates(String account, Collection<String> numbers) {
        return jdbc.sql("""
                SELECT id, number, asked_carrier, provider_carrier FROM parcel
                WHERE number = ANY(:numbers) AND account || '' = :account AND NOT superseded ORDER BY number, variant
                """)
                .param("numbers", SqlArrays.texts(numbers))
                .param("account", account)
                .query(Row.mapper(row -> new Candidate(
                        row.id("id"),
                        row.text("number"),
                        row.textOrNull("asked_carrier"),
                        row.textOrNull("provider_carrier"))))
                .list();
    }

    /** @throws DuplicateKeyException if another transaction has made one of the new ones meanwhile */
    public void save(Collection<Parcel> parcels) {
        List<Parcel> inOrder = parcels.stream()
                .sorted(comparing(Parcel::number)
                        .thenComparing(Parcel::account)
                        .thenComparing(parcel -> parcel.key().variant()))
                .toList();
        rows.upsert(inOrder).execute(jdbc);
    }

    /** The shipments are read after the parcels are locked, so they are current. */
    private List<Parcel> loadWithShipments(JdbcClient.StatementSpec statement) {
        List<Parcel> parcels = statement.query(Row.mapper(rows::read)).list();
        if (!parcels.isEmpty()) {
            Map<UUID, List<Shipment>> byParcel =
                    shipments.byParcel(parcels.stream().map(Parcel::id).toList());
            parcels.forEach(parcel -> parcel.loadShipments(byParcel.getOrDefault(parcel.id(), List.of())));
        }
        return parcels;
    }
}
