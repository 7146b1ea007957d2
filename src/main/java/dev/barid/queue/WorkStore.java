package dev.barid.queue;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.db.BinaryCopy;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.Batches;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds, locks, changes and removes work, in the caller's transaction. Once ready work commits, its lane is woken. */
@Component
public class WorkStore {
    /** A vacuum after this many rows keeps the table in the cache, and its indexes short. */
    private static final int REMOVED_BETWEEN_VACUUMS = 10_000;

    private final AtomicLong removed = new AtomicLong();
    private final JdbcClient jdbc;
    private final BinaryCopy copy;
    private final Turns turns;
    private final Wakeups wakeups;

    /** A vacuum reads every index whole, so a table with millions of timers gets fewer. */
    private volatile long rowsAtLastVacuum;

    WorkStore(JdbcClient jdbc, BinaryCopy copy, Turns turns, Wakeups wakeups) {
        this.jdbc = jdbc;
        this.copy = copy;
        this.turns = turns;
        this.wakeups = wakeups;
    }

    public void add(List<Work> fresh) {
        addQuietly(fresh);
        wakeLanesOf(fresh);
    }

    /** For a lane that has no consumer to wake. */
    public void addQuietly(List<Work> fresh) {
        for (List<Work> batch : Batches.splitByBytes(fresh, WorkStore::sizeOf)) {
            copy.into("work", WorkRows.COPIED, turns.assign(batch));
        }
    }

    /** Writes work that is new, or that this transaction has locked. Work that stays ready keeps its turn, and a null payload its old one. */
    public void save(List<Work> changed) {
        for (List<Work> batch : Batches.splitByBytes(changed, WorkStore::sizeOf)) {
            jdbc.sql("""
                            INSERT INTO work (id, lane, tenant, route, turn, due_at, expires_at, group_id, ordering_key, place,
                                              user_id, address_hashes, data, payload, lease, touched)
                            SELECT *, true FROM unnest(
                                :ids::uuid[], :lanes::text[], :tenants::text[], :routes::text[], :turns::bigint[], :due::timestamptz[],
                                :expiries::timestamptz[], :groups::uuid[], :keys::uuid[], :places::bigint[], :users::text[],
                                :hashes::text[], :data::text[], :payloads::bytea[], :leases::bigint[])
                            ON CONFLICT (id) DO UPDATE SET
                                lane = excluded.lane, tenant = excluded.tenant, route = excluded.route,
                                turn = CASE WHEN excluded.turn IS NOT NULL AND work.route = excluded.route
                                                 AND work.lease IS NOT DISTINCT FROM excluded.lease
                                            THEN coalesce(work.turn, excluded.turn) ELSE excluded.turn END,
                                due_at = excluded.due_at, expires_at = excluded.expires_at, group_id = excluded.group_id,
                                ordering_key = excluded.ordering_key, place = excluded.place, user_id = excluded.user_id,
                                address_hashes = excluded.address_hashes, data = excluded.data,
                                payload = coalesce(excluded.payload, work.payload), lease = excluded.lease, touched = true
                            """)
                    .params(SqlArrays.of(turns.assign(batch))
                            .addIds("ids", row -> row.work().id())
                            .add("lanes", row -> row.work().lane())
                            .add("tenants", row -> row.work().tenant())
                            .add("routes", row -> row.work().route())
                            .add("turns", WorkRows.Placed::turn)
                            .addInstants("due", row -> row.work().dueAt())
                            .addInstants("expiries", row -> row.work().expiresAt())
                            .addIds("groups", row -> row.work().group())
                            .addIds("keys", row -> WorkRows.orderingKeyOf(row.work()))
                            .add("places", row -> WorkRows.placeOf(row.work()))
                            .add("users", row -> row.work().person().userId())
                            .add("hashes", row -> WorkRows.hashesOf(row.work()))
                            .add("data", row -> row.work().data())
                            .addEncrypted("payloads", row -> row.work().payload())
                            .add(
                                    "leases",
                                    row -> Optional.ofNullable(row.work().lease())
                                            .map(Lease::id)
                                            .orElse(null)))
                    .update();
        }
        wakeLanesOf(changed);
    }

    private static long sizeOf(Work work) {
        return work.data().length()
                + (work.payload() == null ? 0L : work.payload().size());
    }

    private void wakeLanesOf(List<Work> written) {
        Set<Lane> lanes = written.stream()
                .filter(work -> work.ready() && work.lease() == null)
                .map(Work::lane)
                .collect(toSet());
        if (!lanes.isEmpty()) {
            Database.afterCommit(() -> lanes.forEach(wakeups::wake));
        }
    }

    public void remove(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            removed.addAndGet(jdbc.sql("DELETE FROM work WHERE id = ANY(:ids)")
                    .param("ids", SqlArrays.ids(ids))
                    .update());
        }
    }

    /**
     * Removes the work that is just as it was claimed under its given lease, so that its holder need not read it again,
     * and returns its ids. It is one scan of the index, which takes the locks in the same order as {@link #lock}.
     */
    public Set<UUID> removeUntouched(Map<UUID, Lease> claimed) {
        if (claimed.isEmpty()) {
            return Set.of();
        }
        // IS TRUE makes the leases a hashed filter. As a join, they could decide the order.
        Set<UUID> untouched = jdbc.sql("""
                        DELETE FROM work WHERE id = ANY(:ids::uuid[]) AND NOT touched
                            AND ((id, lease) IN (SELECT * FROM unnest(:ids::uuid[], :leases::bigint[]))) IS TRUE
                        RETURNING id
                        """)
                .params(SqlArrays.of(claimed.entrySet())
                        .addIds("ids", Map.Entry::getKey)
                        .add("leases", each -> each.getValue().id()))
                .query(Row.mapper(row -> row.id("id")))
                .set();
        removed.addAndGet(untouched.size());
        return untouched;
    }

    /**
     * Locks these ids in their order, whether or not they have work, and returns the work that there is. An id with none
     * gets a row until the transaction ends, which makes the queue the one lock for what history holds too.
     */
    public List<Work> lock(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        Map<Boolean, List<UUID>> byStandIn = jdbc.sql("""
                        INSERT INTO work (id, lane, tenant, data) SELECT DISTINCT id, '', '', '' FROM unnest(:ids::uuid[]) AS id ORDER BY id
                        ON CONFLICT (id) DO UPDATE SET touched = true RETURNING id, lane = '' AS stand_in
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toGroups(row -> row.bool("stand_in"), row -> row.id("id")));
        List<UUID> standIns = byStandIn.getOrDefault(true, List.of());
        if (!standIns.isEmpty()) {
            Database.beforeCommit(
                    () -> removed.addAndGet(jdbc.sql("DELETE FROM work WHERE id = ANY(:ids) AND lane || '' = ''")
                            .param("ids", SqlArrays.ids(standIns))
                            .update()));
        }
        return read(byStandIn.getOrDefault(false, List.of()));
    }

    /** In the order of their ids. */
    public List<Work> read(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc.sql(WorkRows.WITH_LEASE + "WHERE work.id = ANY(:ids) AND work.lane <> '' ORDER BY work.id")
                .param("ids", SqlArrays.ids(ids))
                .query(WorkRows.mapperWithLease(jdbc))
                .list();
    }

    /** The earliest first. It skips what others have locked. */
    public List<Work> lockDue(Lane lane, Instant now, int limit) {
        // Read by a second statement, which sees the lease of a claim that committed during the first.
        return read(jdbc.sql(
                        "SELECT id FROM work WHERE lane = ? AND due_at <= ? ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED")
                .params(lane.toString(), Row.timestamp(now), limit)
                .query(Row.mapper(row -> row.id("id")))
                .list());
    }

    /** Autovacuum may come only once a minute, by when a busy queue is mostly dead rows. Call it in no transaction. */
    public void vacuumIfBusy() {
        if (removed.get() >= Math.max(REMOVED_BETWEEN_VACUUMS, rowsAtLastVacuum / 20)) {
            removed.set(0);
            jdbc.sql("VACUUM (SKIP_LOCKED, INDEX_CLEANUP ON) work, lease").update();
            rowsAtLastVacuum = jdbc.sql("SELECT reltuples::bigint FROM pg_class WHERE oid = 'work'::regclass")
                    .query(Long.class)
                    .single();
        }
    }
}
