package dev.barid.account.health;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class PauseStore {
    private final Database database;
    private final JdbcClient jdbc;

    PauseStore(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    List<Pause> all() {
        return database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("SELECT * FROM hold ORDER BY since")
                        .query(Row.mapper(row -> new Pause(
                                new Pause.Scope(
                                        row.textOrNull("account"),
                                        row.textOrNull("tenant"),
                                        row.enumOrNull("traffic_class", TrafficClass.class)),
                                row.text("reason"),
                                row.instant("since"),
                                row.instantOrNull("probe_at"),
                                row.bool("ends_by_receipt"))))
                        .list());
    }

    void add(Pause pause) {
        insert(pause, "DO NOTHING");
    }

    /** One that is there already keeps its start. */
    void replace(Pause pause) {
        insert(pause, """
                (coalesce(account, ''), coalesce(tenant, ''), coalesce(traffic_class, ''), (probe_at IS NULL))
                DO UPDATE SET reason = excluded.reason, probe_at = excluded.probe_at
                """);
    }

    private void insert(Pause pause, String onConflict) {
        database.using(
                Pool.CAPACITY,
                () -> statement("""
                INSERT INTO hold (account, tenant, traffic_class, reason, since, probe_at, ends_by_receipt)
                VALUES (:account, :tenant, :class, :reason, :since, :probeAt::timestamptz, :byReceipt)
                ON CONFLICT
                """ + onConflict, pause)
                        .param("byReceipt", pause.endsByReceipt())
                        .param("reason", pause.reason())
                        .param("since", Row.timestamp(pause.since()))
                        .update());
    }

    void remove(Pause pause) {
        database.using(Pool.CAPACITY, () -> statement("""
                DELETE FROM hold
                WHERE (account, tenant, traffic_class) IS NOT DISTINCT FROM (:account::text, :tenant::text, :class::text)
                  AND (probe_at IS NULL) = (:probeAt::timestamptz IS NULL)
                """, pause).update());
    }

    /** True for the one node that moves the probe on. */
    boolean takeProbe(Pause pause, Instant now) {
        return 1
                == statement("""
                UPDATE hold SET probe_at = :next
                WHERE (account, tenant, traffic_class) IS NOT DISTINCT FROM (:account::text, :tenant::text, :class::text)
                  AND probe_at <= :now
                """, pause)
                        .param("now", Row.timestamp(now))
                        .param("next", Row.timestamp(pause.probeAfter(now)))
                        .update();
    }

    private JdbcClient.StatementSpec statement(String sql, Pause pause) {
        return jdbc.sql(sql)
                .param("account", pause.scope().account(), Types.VARCHAR)
                .param("tenant", pause.scope().tenant(), Types.VARCHAR)
                .param("class", EnumNames.ofNullable(pause.scope().trafficClass()), Types.VARCHAR)
                .param("probeAt", Objects.toString(pause.probeAt(), null), Types.VARCHAR);
    }
}
