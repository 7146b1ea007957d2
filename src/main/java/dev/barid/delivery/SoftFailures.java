package dev.barid.delivery;

import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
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
     * Marks deliveries that this transaction has locked, and returns those whose address has now failed too often. Any
     * other outcome of a call ends the run, so a success needs no write.
     */
    Set<UUID> add(List<UUID> failed) {
        if (failed.isEmpty()) {
            return Set.of();
        }
        // The index by address lacks rows that are still in a lane, so the marked ones are added to what it finds.
        return jdbc.sql("""
                WITH marked AS (
                    UPDATE delivery SET soft_failed = true WHERE id = ANY(:ids) AND id BETWEEN :first AND :last
                    RETURNING id, tenant, address_hash)
                SELECT id FROM marked AS failed WHERE :inARow = (
                    SELECT count(*) FILTER (WHERE soft_failed) FROM (
                        SELECT id, true AS soft_failed FROM marked WHERE tenant = failed.tenant AND address_hash = failed.address_hash
                        UNION ALL
                        SELECT id, soft_failed AND state = 'FAILED_PERMANENT' FROM delivery
                        WHERE address_hash = failed.address_hash AND lease_until IS NULL AND tenant = failed.tenant
                          AND account IS NOT NULL AND id <> ALL(:ids)
                        ORDER BY id DESC LIMIT :inARow) AS latest)
                """)
                .params(Partitions.idRangeParams(failed))
                .param("inARow", IN_A_ROW)
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }
}
