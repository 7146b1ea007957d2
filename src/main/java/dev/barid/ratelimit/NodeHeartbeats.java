package dev.barid.ratelimit;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells the other nodes that this one is alive, and counts those that are. */
@Component
public class NodeHeartbeats implements AutoCloseable {
    /** A node with no heartbeat for this long counts as dead. */
    public static final int SILENT_SECONDS = 3;

    private final UUID self = UUID.randomUUID();
    private final Database database;
    private final JdbcClient jdbc;
    private final DatabaseTime time;
    private final NodeRoles roles;
    private volatile Membership membership;
    private volatile long lastBeat = System.nanoTime();
    private volatile long steadySince = lastBeat;

    private record Member(boolean self, NodeRoles roles) {}

    NodeHeartbeats(Database database, JdbcClient jdbc, DatabaseTime time, NodeRoles roles) {
        this.roles = roles;
        this.membership = new Membership(List.of(roles), 0);
        this.database = database;
        this.jdbc = jdbc;
        this.time = time;
        heartbeat();
    }

    public UUID id() {
        return self;
    }

    public final void heartbeat() {
        List<Member> live = database.using(Pool.CAPACITY, () -> {
            long askedAt = System.nanoTime();
            return jdbc.sql("""
                            WITH beat AS (
                                INSERT INTO node SELECT :self, now(), :roles FROM commit_unflushed()
                                ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at RETURNING id, roles),
                            long_gone AS (DELETE FROM node WHERE seen_at < now() - interval '1 hour' AND id <> :self)
                            SELECT *, clock_timestamp() AS time FROM (
                                SELECT id, roles FROM node WHERE id <> :self AND seen_at > now() - make_interval(secs => :silent)
                                UNION ALL SELECT id, roles FROM beat) AS live
                            ORDER BY id
                            """)
                    .param("self", self)
                    .param("roles", SqlArrays.texts(roles.names()))
                    .param("silent", SILENT_SECONDS)
                    .query(Row.mapper(row -> {
                        time.observe(askedAt, row.instant("time"), System.nanoTime());
                        return new Member(row.id("id").equals(self), NodeRoles.named(row.texts("roles")));
                    }))
                    .list();
        });
        var now = new Membership(live.stream().map(Member::roles).toList(), live.indexOf(new Member(true, roles)));
        if (!now.isSameAs(membership)) {
            membership = now;
        }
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

    /** Of the live nodes that have a role, and at least one. */
    public int count(Predicate<NodeRoles> role) {
        return membership.count(role);
    }

    Membership.Part partOf(AccountLimits limits) {
        return membership.partOf(limits);
    }

    @Override
    public void close() {
        try {
            jdbc.sql("DELETE FROM node WHERE id = ?").param(self).update();
        } catch (DataAccessException e) {
            LoggerFactory.getLogger(NodeHeartbeats.class).debug("The others will notice the silence", e);
        }
    }
}
