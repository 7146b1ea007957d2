package dev.barid.delivery;

import dev.barid.account.health.Pause;
import dev.barid.account.health.RefusalRuns;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What the database knows of a run of refusals. It is asked only once there seems to be one. */
@Component
class RefusalStore {
    private static final int MOST_LOOKED_THROUGH = 100_000;
    private static final int MOST_AT_ONCE = 1_000;

    private final JdbcClient jdbc;
    private final Shards shards;

    RefusalStore(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /** Counts, up to {@code enough}, the deliveries amid a run that the provider has taken and not refused. */
    int countTakenAmid(Pause.Scope work, RefusalRuns.Run run, List<UUID> justRefused, int enough) {
        shards.awaitAllCommits();
        return of(work, """
                SELECT count(*) FROM (
                    SELECT id FROM (SELECT id, account, tenant, traffic_class, state, claimed_at FROM delivery_history
                                 WHERE id BETWEEN :first AND :last ORDER BY id DESC LIMIT :most) AS amid
                    WHERE account = :account AND tenant = :tenant AND traffic_class = :class AND claimed_at >= :since
                      AND state IN ('PROVIDER_ACCEPTED', 'DELIVERED', 'READ') AND id <> ALL(:refused)
                    LIMIT :enough) AS taken
                """)
                .param("first", run.firstId())
                .param("last", run.lastId())
                .param("most", MOST_LOOKED_THROUGH)
                .param("since", Row.timestamp(run.since()))
                .param("refused", SqlArrays.ids(justRefused))
                .param("enough", enough)
                .query(Integer.class)
                .single();
    }

    /** Those that this code has ended for good, and that have yet to expire. */
    List<UUID> rejected(Pause.Scope work, String code, Instant since, Instant now) {
        if (!shards.areReachable()) {
            return List.of();
        }
        shards.awaitAllCommits();
        return of(work, """
                SELECT id FROM delivery_state AS ended
                        WHERE state = 'FAILED_PERMANENT' AND status_reason = 'rejected' AND account = :account AND claimed_at >= :since
                          AND maybe_sent IS NOT TRUE
                          AND EXISTS (SELECT FROM first_outcome
                                      WHERE id = ended.id AND tenant = :tenant AND traffic_class = :class AND expires_at > :now OFFSET 0)
                          AND (EXISTS (SELECT FROM attempt WHERE delivery_id = ended.id AND number = calls AND code = :code OFFSET 0)
                            OR EXISTS (SELECT FROM delivery_event WHERE delivery_id = ended.id AND attempt = calls
                                       AND report = 'failed' AND coalesce(code, status) = :code OFFSET 0))
                        ORDER BY claimed_at DESC LIMIT :most
                        """)
                .param("code", code)
                .param("since", Row.timestamp(since))
                .param("now", Row.timestamp(now))
                .param("most", MOST_AT_ONCE)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    private JdbcClient.StatementSpec of(Pause.Scope work, String sql) {
        return jdbc.sql(sql)
                .param("account", work.account())
                .param("tenant", work.tenant())
                .param("class", String.valueOf(work.trafficClass()));
    }
}
