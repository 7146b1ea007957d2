package dev.barid.delivery;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the failures that suggest a dead address without proving it, such as an unknown handset or a disabled mailbox. */
@Component
class SoftFailures {
    private static final int IN_A_ROW = 3;

    private final JdbcClient jdbc;

    SoftFailures(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Marks deliveries that are about to be saved, and returns those whose address has now failed too often. Any other
     * outcome of a call ends the run, so a success needs no write.
     */
    Set<UUID> add(List<Delivery> failed) {
        if (failed.isEmpty()) {
            return Set.of();
        }
        failed.forEach(delivery -> delivery.softFailed = true);
        return jdbc.sql("""
                        WITH marked AS (SELECT * FROM unnest(:ids::uuid[], :tenants::text[], :hashes::text[]) AS marked(id, tenant, hash))
                        SELECT id FROM marked AS failed WHERE :inARow = (
                            SELECT count(*) FILTER (WHERE soft_failed) FROM (
                                SELECT id, true AS soft_failed FROM marked WHERE tenant = failed.tenant AND hash = failed.hash
                                UNION ALL
                                SELECT earlier.* FROM deliveries_to_address(failed.hash) AS found, LATERAL (
                                    SELECT id, soft_failed AND state = 'FAILED_PERMANENT' FROM delivery_history
                                    WHERE id = found.id AND tenant = failed.tenant AND account IS NOT NULL OFFSET 0) AS earlier
                                WHERE found.id <> ALL(:ids::uuid[])
                                ORDER BY id DESC LIMIT :inARow) AS latest)
                        """)
                .params(SqlArrays.of(failed)
                        .add("ids", Delivery::id)
                        .add("tenants", delivery -> delivery.plan().header().tenant())
                        .add("hashes", delivery -> delivery.plan().addressHash()))
                .param("inARow", IN_A_ROW)
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }
}
