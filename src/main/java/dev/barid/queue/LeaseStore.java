package dev.barid.queue;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A lease is one row for a whole claim, so that claiming work writes to none of the queue's indexes. */
@Component
public class LeaseStore {
    private final JdbcClient jdbc;

    LeaseStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Claims work that this transaction has locked. Commit before calling a provider. */
    public Lease claim(Lane lane, String account, List<UUID> work, Duration duration, Instant time) {
        Instant now = time.truncatedTo(ChronoUnit.MICROS);
        long id = jdbc.sql("""
                        WITH added AS (
                            INSERT INTO lease (lane, account, claimed_at, seconds, work)
                            VALUES (:lane, :account, :now, :seconds, :ids) RETURNING id),
                        claimed AS (UPDATE work SET lease = (SELECT id FROM added), touched = false WHERE id = ANY(:ids))
                        SELECT id FROM added
                        """)
                .param("lane", lane.toString())
                .param("account", account)
                .param("now", Row.timestamp(now))
                .param("seconds", (int) duration.toSeconds())
                .param("ids", SqlArrays.ids(work))
                .query(Long.class)
                .single();
        return new Lease(id, account, now);
    }

    /** For leases whose results are all recorded. The commit is not flushed, as such a lease may as well run out. */
    public void end(Collection<Long> ids) {
        jdbc.sql("DELETE FROM lease USING commit_unflushed() WHERE id = ANY(:ids)")
                .param("ids", ids.toArray(Long[]::new))
                .update();
    }

    /** How long each of a lane's leases lasts. */
    public Map<Long, Duration> durationsIn(Lane lane) {
        return jdbc.sql("SELECT id, seconds FROM lease WHERE lane = ?")
                .param(lane.toString())
                .query(Row.toMap(row -> row.bigint("id"), row -> Duration.ofSeconds(row.integer("seconds"))));
    }

    /** Locks the work that is still under a lease, and returns its ids. It skips what others have locked. */
    public List<UUID> lockWorkOf(long id) {
        return jdbc.sql("""
                        SELECT id FROM work WHERE id = ANY(ARRAY(SELECT unnest(work) FROM lease WHERE id = :id)) AND lease = :id
                        FOR UPDATE SKIP LOCKED
                        """)
                .param("id", id)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    public void removeIfUnused(long id) {
        jdbc.sql("""
                        DELETE FROM lease WHERE id = ?
                        AND NOT EXISTS (SELECT FROM work WHERE id = ANY(lease.work) AND work.lease = lease.id OFFSET 0)
                        """).param(id).update();
    }
}
