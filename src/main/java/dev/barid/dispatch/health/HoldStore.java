package dev.barid.dispatch.health;

import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Names;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.Row;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class HoldStore {
    private final Database database;
    private final JdbcClient jdbc;

    HoldStore(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    List<Hold> all() {
        return database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("SELECT * FROM hold ORDER BY since")
                        .query(Row.mapper(row -> new Hold(
                                new Hold.Reach(
                                        row.textOrNull("account"),
                                        row.textOrNull("tenant"),
                                        row.constantOrNull("traffic_class", TrafficClass.class)),
                                row.text("reason"),
                                row.instant("since"),
                                row.instantOrNull("probe_at"),
                                row.flag("ends_by_receipt"))))
                        .list());
    }

    void add(Hold hold) {
        insert(hold, "DO NOTHING");
    }

    /** One that is there already keeps its start. */
    void replace(Hold hold) {
        insert(hold, """
                (coalesce(account, ''), coalesce(tenant, ''), coalesce(traffic_class, ''), (probe_at IS NULL))
                DO UPDATE SET reason = excluded.reason, probe_at = excluded.probe_at
                """);
    }

    private void insert(Hold hold, String onConflict) {
        database.using(
                Pool.CAPACITY,
                () -> statement("""
                INSERT INTO hold (account, tenant, traffic_class, reason, since, probe_at, ends_by_receipt)
                VALUES (:account, :tenant, :class, :reason, :since, :probeAt::timestamptz, :byReceipt)
                ON CONFLICT
                """ + onConflict, hold)
                        .param("byReceipt", hold.endsByReceipt())
                        .param("reason", hold.reason())
                        .param("since", Row.timestamp(hold.since()))
                        .update());
    }

    void remove(Hold hold) {
        database.using(Pool.CAPACITY, () -> statement("""
                DELETE FROM hold
                WHERE (account, tenant, traffic_class) IS NOT DISTINCT FROM (:account::text, :tenant::text, :class::text)
                  AND (probe_at IS NULL) = (:probeAt::timestamptz IS NULL)
                """, hold).update());
    }

    /** True for the one node that moves the probe on. It joins the releaser's transaction. */
    boolean takeProbe(Hold hold, Instant now) {
        return 1
                == statement("""
                UPDATE hold SET probe_at = :next
                WHERE (account, tenant, traffic_class) IS NOT DISTINCT FROM (:account::text, :tenant::text, :class::text)
                  AND probe_at <= :now
                """, hold)
                        .param("now", Row.timestamp(now))
                        .param("next", Row.timestamp(hold.probeAfter(now)))
                        .update();
    }

    private JdbcClient.StatementSpec statement(String sql, Hold hold) {
        return jdbc.sql(sql)
                .param("account", hold.reach().account(), Types.VARCHAR)
                .param("tenant", hold.reach().tenant(), Types.VARCHAR)
                .param("class", Names.ofNullable(hold.reach().trafficClass()), Types.VARCHAR)
                .param("probeAt", Objects.toString(hold.probeAt(), null), Types.VARCHAR);
    }
}
