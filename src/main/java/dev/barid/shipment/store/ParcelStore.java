package dev.barid.shipment.store;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelRows;
import dev.barid.shipment.model.ParcelWork;
import dev.barid.shipment.model.Shipment;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Loads and saves parcels, each with its shipments and its work. Two rules prevent deadlocks: parcels are locked in number
 * order before their work is written, and a transaction that has locked work first never waits for a parcel.
 */
@Component
public class ParcelStore {
    /** Sorts by an expression, or the planner walks the whole index of numbers to avoid the sort. */
    private static final String LOCK_IN_ORDER = " ORDER BY number || '', account, variant FOR UPDATE";

    /** Just enough of a parcel to decide whether a push is about it. */
    public record Candidate(UUID id, @Nullable String carrier) {}

    private final JdbcClient jdbc;
    private final ParcelRows rows;
    private final WorkStore queue;

    ParcelStore(JdbcClient jdbc, ParcelRows rows, WorkStore queue) {
        this.queue = queue;
        this.jdbc = jdbc;
        this.rows = rows;
    }

    /** Loads shipments with their parcels, in the order given. An unknown id is left out. */
    public List<Shipment> findShipments(List<UUID> ids) {
        return loadShipments(ids, "");
    }

    /** Also leaves out a shipment that a correction has moved to another parcel before the lock was taken. */
    public List<Shipment> lockShipments(List<UUID> ids) {
        return loadShipments(ids, LOCK_IN_ORDER);
    }

    private List<Shipment> loadShipments(List<UUID> ids, String locking) {
        String sql = "SELECT * FROM parcel WHERE id = ANY(ARRAY(SELECT parcel_id FROM shipment WHERE id = ANY(:ids)))";
        var byId = new HashMap<UUID, Shipment>();
        for (Parcel parcel : load(jdbc.sql(sql + locking).param("ids", SqlArrays.ids(ids)))) {
            parcel.shipments().forEach(shipment -> byId.put(shipment.id(), shipment));
        }
        return ids.stream().map(byId::get).filter(Objects::nonNull).toList();
    }

    public Map<UUID, Parcel> lock(Collection<UUID> ids) {
        var statement = jdbc.sql("SELECT * FROM parcel WHERE id = ANY(:ids)" + LOCK_IN_ORDER)
                .param("ids", SqlArrays.ids(ids));
        return load(statement).stream().collect(toMap(Parcel::id, parcel -> parcel));
    }

    /** Locks the parcels with these numbers on every account. */
    public List<Parcel> lockNumbers(Collection<String> numbers) {
        return load(jdbc.sql(
                        "SELECT * FROM parcel WHERE number = ANY(:numbers) ORDER BY number, account, variant FOR UPDATE")
                .param("numbers", SqlArrays.texts(numbers)));
    }

    /** For a transaction that holds these parcels' work. It skips the parcels that others have locked. */
    public List<Parcel> lockUnlessBusy(Collection<ParcelWork> held) {
        return load(jdbc.sql("SELECT * FROM parcel WHERE id = ANY(:ids) FOR UPDATE SKIP LOCKED")
                .param("ids", held.stream().map(ParcelWork::parcel).toArray(UUID[]::new)));
    }

    /** Returns the parcels whose record at the provider is shared with a parcel that has an active shipment. */
    public Set<UUID> sharingARecord(Collection<UUID> ids) {
        return jdbc.sql("""
        SELECT id FROM parcel WHERE id = ANY(:ids) AND EXISTS (
            SELECT FROM parcel AS twin JOIN shipment ON parcel_id = twin.id AND NOT stopped
            WHERE twin.number = parcel.number AND twin.account = parcel.account AND twin.provider_carrier = parcel.provider_carrier
              AND NOT twin.superseded)
        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    /** Returns the current parcels of each number. */
    public Map<String, List<Candidate>> candidates(String account, Collection<String> numbers) {
        return jdbc.sql("""
                SELECT id, number, coalesce(provider_carrier, asked_carrier) AS carrier FROM parcel
                WHERE number = ANY(:numbers) AND account || '' = :account AND NOT superseded ORDER BY number, variant
                """)
                .param("numbers", SqlArrays.texts(numbers))
                .param("account", account)
                .query(Row.toGroups(
                        row -> row.text("number"), row -> new Candidate(row.id("id"), row.textOrNull("carrier"))));
    }

    /** @throws DuplicateKeyException if another transaction has created one of the new parcels meanwhile */
    public void save(Collection<Parcel> parcels, Instant now) {
        Map<UUID, Work> before =
                parcels.stream().flatMap(parcel -> parcel.work().stream()).collect(toMap(Work::id, row -> row));
        parcels.forEach(parcel -> parcel.updateWork(now));
        List<Parcel> inOrder = parcels.stream()
                .sorted(comparing(Parcel::number)
                        .thenComparing(Parcel::account)
                        .thenComparing(parcel -> parcel.key().variant()))
                .toList();
        rows.upsertParcels(inOrder).execute(jdbc);

        List<Work> after =
                inOrder.stream().flatMap(parcel -> parcel.work().stream()).toList();
        queue.save(
                after.stream().filter(row -> !row.equals(before.get(row.id()))).toList());
        after.forEach(row -> before.remove(row.id()));
        queue.remove(before.keySet());
    }

    public void saveChangedShipments(List<Shipment> shipments) {
        List<Shipment> changed = shipments.stream().filter(Shipment::isUnsaved).toList();
        if (!changed.isEmpty()) {
            rows.upsertShipments(changed).execute(jdbc);
        }
    }

    /** The shipments and the work are read after the parcels are locked, so they are current. */
    private List<Parcel> load(JdbcClient.StatementSpec statement) {
        var byWork = new HashMap<UUID, Parcel>();
        List<Parcel> parcels = statement
                .query(Row.mapper(row -> {
                    Parcel parcel = rows.readParcel(row);
                    Optional.ofNullable(row.idOrNull("work")).ifPresent(id -> byWork.put(id, parcel));
                    return parcel;
                }))
                .list();
        queue.read(byWork.keySet())
                .forEach(row -> requireNonNull(byWork.get(row.id())).loadWork(row));
        if (!parcels.isEmpty()) {
            Map<UUID, List<Shipment>> byParcel = jdbc.sql(
                            "SELECT * FROM shipment WHERE parcel_id = ANY(:parcels) ORDER BY id")
                    .param("parcels", parcels.stream().map(Parcel::id).toArray(UUID[]::new))
                    .query(Row.toGroups(row -> row.id("parcel_id"), rows::readShipment));
            parcels.forEach(parcel -> parcel.loadShipments(byParcel.getOrDefault(parcel.id(), List.of())));
        }
        return parcels;
    }
}
