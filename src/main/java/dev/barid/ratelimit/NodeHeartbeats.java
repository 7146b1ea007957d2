package dev.barid.ratelimit;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells the other nodes that this one is alive, and counts those that are, by the {@link ClusterClock}. */
@Component
public class NodeHeartbeats implements AutoCloseable {
    /** A node with no heartbeat for this long counts as dead. */
    private static final int SILENT_SECONDS = 3;

    private final UUID self = UUID.randomUUID();
    private final Database database;
    private final JdbcClient jdbc;
    private final ClusterClock clock;
    private final NodeRoles roles;
    private volatile Membership membership;

    private record Member(UUID id, NodeRoles roles) {}

    NodeHeartbeats(Database database, JdbcClient jdbc, ClusterClock clock, NodeRoles roles) {
        this.roles = roles;
        this.membership = new Membership(List.of(roles), 0);
        this.database = database;
        this.jdbc = jdbc;
        this.clock = clock;
        heartbeat();
    }

    public UUID id() {
        return self;
    }

    public final void heartbeat() {
        clock.synchronize();
        List<Member> live = database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("""
                        WITH beat AS (
                            INSERT INTO node SELECT :self, :now, :roles FROM commit_unflushed()
                            ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at RETURNING id, roles),
                        long_gone AS (
                            DELETE FROM node WHERE id <> :self AND abs(extract(epoch FROM seen_at - :now)) > 3600)
                        SELECT id, roles FROM node
                        WHERE id <> :self AND abs(extract(epoch FROM seen_at - :now)) < :silent
                        UNION ALL SELECT id, roles FROM beat ORDER BY id
                        """)
                        .param("self", self)
                        .param("now", Row.timestamp(now()))
                        .param("roles", SqlArrays.texts(roles.names()))
                        .param("silent", SILENT_SECONDS)
                        .query(Row.mapper(row -> new Member(row.id("id"), NodeRoles.named(row.texts("roles")))))
                        .list());
        var now = new Membership(live.stream().map(Member::roles).toList(), live.indexOf(new Member(self, roles)));
        if (!now.isSameAs(membership)) {
            membership = now;
        }
    }

    /** Of the live nodes that have a role, and at least one. */
    public int count(Predicate<NodeRoles> role) {
        return membership.count(role);
    }

    /** A node is alive if its {@code seen_at} is after this. */
    public Instant liveSince() {
        return now().minusSeconds(SILENT_SECONDS);
    }

    private Instant now() {
        return Instant.EPOCH.plusNanos(clock.now());
    }

    Membership membership() {
        return membership;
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
