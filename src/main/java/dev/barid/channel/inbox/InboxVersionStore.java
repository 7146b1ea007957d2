package dev.barid.channel.inbox;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each inbox's row, which counts its changes. A writer locks the row first, so that versions commit in their order. */
@Component
class InboxVersionStore {
    private final JdbcClient jdbc;

    InboxVersionStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns when each inbox was last erased, if ever. {@code ON CONFLICT} locks a row even if it does not update it. */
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

    /** Returns the inbox's version, or nothing for an inbox that never had a message. */
    Optional<Long> lock(InboxOwner owner) {
        return jdbc.sql("SELECT version FROM inbox WHERE owner = :owner FOR UPDATE")
                .param("owner", owner.hash())
                .query(Row.mapper(row -> row.bigint("version")))
                .optional();
    }

    /** Also locks the row. It outlives the erasure, to stop a message that is on its way and to reset the streams. */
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

    /** Also locks the rows. There is no event for a deleted message, so these inboxes' streams get a reset. */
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
