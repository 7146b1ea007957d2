package dev.barid.retention.erasure;

import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Row;
import java.sql.Types;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores the progress of each tenant's erasure run. A tenant has one run at a time. */
@Component
class ErasureRunStore {
    private final JdbcClient jdbc;

    ErasureRunStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Locks the tenant's run until the transaction ends. Returns false if another node has the lock. */
    boolean tryLock(String tenant) {
        return jdbc.sql("SELECT pg_try_advisory_xact_lock(hashtext('barid erasure'), hashtext(?))")
                .param(tenant)
                .query(Boolean.class)
                .single();
    }

    Optional<ErasureRun> find(String tenant) {
        return jdbc.sql("SELECT * FROM erasure_round WHERE tenant = ? FOR UPDATE")
                .param(tenant)
                .query(Row.mapper(row -> new ErasureRun(
                        row.id("id"), row.enumValue("stage", ErasureRun.Stage.class), row.textOrNull("position"))))
                .optional();
    }

    void save(String tenant, ErasureRun run) {
        jdbc.sql("""
                        INSERT INTO erasure_round (tenant, id, stage, position) VALUES (:tenant, :id, :stage, :position)
                        ON CONFLICT (tenant) DO UPDATE SET stage = excluded.stage, position = excluded.position
                        """)
                .param("tenant", tenant)
                .param("id", run.id())
                .param("stage", EnumNames.of(run.stage()))
                .param("position", run.position(), Types.VARCHAR)
                .update();
    }

    void remove(String tenant) {
        jdbc.sql("DELETE FROM erasure_round WHERE tenant = ?").param(tenant).update();
    }
}
