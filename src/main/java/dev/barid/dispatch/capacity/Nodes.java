package dev.barid.dispatch.capacity;

import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.Row;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells the other nodes that this one is alive, and counts those that are. */
@Component
public class Nodes implements AutoCloseable {
    private static final int SILENT_SECONDS = 3;

    private final UUID self = UUID.randomUUID();
    private final Database database;
    private final JdbcClient jdbc;
    private final DatabaseTime time;
    private volatile Place place = new Place(0, 1);
    private volatile long lastBeat = System.nanoTime();
    private volatile long steadySince = lastBeat;

    private record Place(int rank, int count) {}

    Nodes(Database database, JdbcClient jdbc, DatabaseTime time) {
        this.database = database;
        this.jdbc = jdbc;
        this.time = time;
        beat();
    }

    public final void beat() {
        place = database.using(Pool.CAPACITY, () -> {
            long askedAt = System.nanoTime();
            return jdbc.sql("""
                    WITH beat AS (
                        INSERT INTO node SELECT :self, now() FROM commit_unflushed()
                        ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at),
                    long_gone AS (DELETE FROM node WHERE seen_at < now() - interval '1 hour' AND id <> :self)
                    SELECT count(*) FILTER (WHERE id < :self) AS rank, count(*) + 1 AS count, clock_timestamp() AS time
                    FROM node WHERE id <> :self AND seen_at > now() - make_interval(secs => :silent)
                    """)
                    .param("self", self)
                    .param("silent", SILENT_SECONDS)
                    .query(Row.mapper(row -> {
                        time.observe(askedAt, row.instant("time"), System.nanoTime());
                        return new Place(row.integer("rank"), row.integer("count"));
                    }))
                    .single();
        });
        if (isLongAgo(lastBeat)) {
            steadySince = System.nanoTime();
        }
        lastBeat = System.nanoTime();
    }

    /**
     * Whether the database has been answering for a while. Just after an outage, a lease that has run out is no sign of
     * a dead node: its holder is about to write what it could not.
     */
    public boolean isSteady() {
        return !isLongAgo(lastBeat) && isLongAgo(steadySince);
    }

    private static boolean isLongAgo(long nanoTime) {
        return System.nanoTime() - nanoTime > TimeUnit.SECONDS.toNanos(SILENT_SECONDS);
    }

    public int count() {
        return place.count();
    }

    /** This node's part of a whole. The parts of all nodes add up to it. */
    int partOf(int whole) {
        Place now = place;
        return whole / now.count() + (now.rank() < whole % now.count() ? 1 : 0);
    }

    @Override
    public void close() {
        try {
            jdbc.sql("DELETE FROM node WHERE id = ?").param(self).update();
        } catch (DataAccessException e) {
            LoggerFactory.getLogger(Nodes.class).debug("The others will notice the silence", e);
        }
    }
}
