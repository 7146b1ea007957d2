package dev.barid.channel.inbox;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The row of each inbox. Whoever changes messages locks it first, so that its versions commit in their order. */
@Component
class InboxVersionStore {
    private final JdbcClient jdbc;

    InboxVersionStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns when each was last erased, if ever. A conflict locks its row even where it updates nothing. */
    Map<InboxOwner, Instant> lockOrCreate(Set<InboxOwner> owners) {
        return jdbc.sql("""
                WITH locked AS (
                    INSERT INTO inbox (owner, version)
                    SELECT owner, 0 FROM unnest(:owners::text[]) AS owner ORDER BY owner
                    ON CONFLICT (owner) DO UPDATE SET version = inbox.version WHERE inbox.erased_at IS NOT NULL
                    RETURNING owner, erased_at)
                SELECT * FROM locked WHERE erased_at IS NOT NULL
                """)
                .params(SqlArrays.of(owners).add("owners", InboxOwner::hash).arrays())
                .query(Row.toMap(row -> new InboxOwner(row.text("owner")), row -> row.instant("erased_at")));
    }

    /** Returns its version, or nothing for an inbox that never had a message. */
    Optional<Long> lock(InboxOwner owner) {
        return jdbc.sql("SELECT version FROM inbox WHERE owner = :owner FOR UPDATE")
                .param("owner", owner.hash())
                .query(Row.mapper(row -> row.bigint("version")))
                .optional();
    }

    /** Locks it too. The row stays, to stop a message that is on its way and to tell the streams. */
    void markErased(InboxOwner owner, Instant at) {
        jdbc.sql("""
                INSERT INTO inbox (owner, version, erased_version, erased_at) VALUES (:owner, 1, 1, :at)
                ON CONFLICT (owner) DO UPDATE
                SET version = inbox.version + 1, erased_version = inbox.version + 1, erased_at = greatest(inbox.erased_at, :at)
                """)
                .param("owner", owner.hash())
                .param("at", Row.timestamp(at))
                .update();
    }

    /** Locks them too. No stream can replay that a message has gone, so each starts anew. */
    void reset(Set<InboxOwner> owners) {
        jdbc.sql("""
                        WITH locked AS MATERIALIZED (SELECT owner FROM inbox WHERE owner = ANY(:owners) ORDER BY owner FOR UPDATE)
                        UPDATE inbox SET version = version + 1, erased_version = version + 1
                        FROM locked WHERE inbox.owner = locked.owner
                        """)
                .params(SqlArrays.of(owners).add("owners", InboxOwner::hash).arrays())
                .update();
    }
}
