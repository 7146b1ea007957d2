package dev.barid.app.reload;

import dev.barid.infra.db.Row;
import dev.barid.ratelimit.NodeHeartbeats;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores the cluster's current configuration version, and the version that each node has seen. */
@Component
class ConfigurationVersionStore {
    record Version(long number, String digest) {}

    private final JdbcClient jdbc;
    private final NodeHeartbeats heartbeats;

    ConfigurationVersionStore(JdbcClient jdbc, NodeHeartbeats heartbeats) {
        this.heartbeats = heartbeats;
        this.jdbc = jdbc;
    }

    Version current() {
        return jdbc.sql("SELECT version, digest FROM configuration ORDER BY version DESC LIMIT 1")
                .query(Row.mapper(row -> new Version(row.bigint("version"), row.text("digest"))))
                .single();
    }

    /** Returns a new version even for the same digest, as a reload may have changed only the operators. */
    long publish(String digest) {
        return jdbc.sql("""
                        INSERT INTO configuration (digest) VALUES (?)
                        ON CONFLICT (digest) DO UPDATE SET version = excluded.version RETURNING version
                        """).param(digest).query(Long.class).single();
    }

    /**
     * Makes a starting node's files current, unless a live node runs files that replaced them. So a node that
     * missed an edit cannot undo it by restarting.
     */
    void publishAtStart(String digest) {
        jdbc.sql("""
                        INSERT INTO configuration (digest) VALUES (?)
                        ON CONFLICT (digest) DO UPDATE SET version = excluded.version
                        WHERE configuration.version < (SELECT max(version) FROM configuration) AND NOT EXISTS (
                            SELECT FROM node WHERE seen_at > ? AND stale_name IS NULL
                                AND node.configuration = (SELECT max(version) FROM configuration))
                        """).params(digest, liveSince()).update();
    }

    /** @param staleName the node's name if it has seen the version and cannot run it, or else null */
    void report(UUID node, long version, @Nullable String staleName) {
        jdbc.sql("UPDATE node SET configuration = ?, stale_name = ? WHERE id = ?")
                .param(version)
                .param(staleName)
                .param(node)
                .update();
    }

    long countNodesBehind(long version) {
        return jdbc.sql("SELECT count(*) FROM node WHERE seen_at > ? AND configuration < ?")
                .params(liveSince(), version)
                .query(Long.class)
                .single();
    }

    List<String> staleNodes() {
        return jdbc.sql("SELECT stale_name FROM node WHERE seen_at > ? AND stale_name IS NOT NULL ORDER BY 1")
                .param(liveSince())
                .query(Row.mapper(row -> row.text("stale_name")))
                .list();
    }

    private OffsetDateTime liveSince() {
        return Row.timestamp(heartbeats.liveSince());
    }
}
