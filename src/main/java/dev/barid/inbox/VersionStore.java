package dev.barid.inbox;

import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The row of each inbox. Whoever changes messages locks it first, so that its versions commit in their order. */
@Component
class VersionStore {
    private final JdbcClient jdbc;

    VersionStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns when each was last erased, if ever. A conflict locks its row even where it updates nothing. */
    Map<Owner, Instant> lockOrCreate(Set<Owner> owners) {
        return jdbc.sql("""
                WITH locked AS (
                    INSERT INTO inbox (owner, version)
                    SELECT owner, 0 FROM unnest(:owners::text[]) AS owner ORDER BY owner
                    ON CONFLICT (owner) DO UPDATE SET version = inbox.version WHERE inbox.erased_at IS NOT NULL
                    RETURNING owner, erased_at)
                SELECT * FROM locked WHERE erased_at IS NOT NULL
                """)
                .params(Columns.of(owners).add("owners", Owner::hash).arrays())
                .query(Row.toMap(row -> new Owner(row.text("owner")), row -> row.instant("erased_at")));
    }

    /** Returns its version, or nothing for an inbox that never had a message. */
    Optional<Long> lock(Owner owner) {
        return jdbc.sql("SELECT version FROM inbox WHERE owner = :owner FOR UPDATE")
                .param("owner", owner.hash())
                .query(Row.mapper(row -> row.number("version")))
                .optional();
    }

    /** Locks it too. The row stays, to stop a message that is on its way and to tell the streams. */
    void markErased(Owner owner, Instant at) {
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
    void reset(Set<Owner> owners) {
        jdbc.sql("""
                        WITH locked AS MATERIALIZED (SELECT owner FROM inbox WHERE owner = ANY(:owners) ORDER BY owner FOR UPDATE)
                        UPDATE inbox SET version = version + 1, erased_version = version + 1
                        FROM locked WHERE inbox.owner = locked.owner
                        """)
                .params(Columns.of(owners).add("owners", Owner::hash).arrays())
                .update();
    }
}
