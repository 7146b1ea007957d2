package dev.barid.retention;

import dev.barid.platform.Names;
import dev.barid.platform.database.Row;
import java.sql.Types;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A tenant has one round at a time. */
@Component
class RoundStore {

    private final JdbcClient jdbc;

    RoundStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Until the transaction ends. False while another node has it. */
    boolean tryLock(String tenant) {
        return jdbc.sql("SELECT pg_try_advisory_xact_lock(hashtext('barid erasure'), hashtext(?))")
                .param(tenant)
                .query(Boolean.class)
                .single();
    }

    Optional<Round> find(String tenant) {
        return jdbc.sql("SELECT * FROM erasure_round WHERE tenant = ? FOR UPDATE")
                .param(tenant)
                .query(Row.mapper(row ->
                        new Round(row.id("id"), row.constant("stage", Round.Stage.class), row.textOrNull("position"))))
                .optional();
    }

    void save(String tenant, Round round) {
        jdbc.sql("""
                        INSERT INTO erasure_round (tenant, id, stage, position) VALUES (:tenant, :id, :stage, :position)
                        ON CONFLICT (tenant) DO UPDATE SET stage = excluded.stage, position = excluded.position
                        """)
                .param("tenant", tenant)
                .param("id", round.id())
                .param("stage", Names.of(round.stage()))
                .param("position", round.position(), Types.VARCHAR)
                .update();
    }

    void remove(String tenant) {
        jdbc.sql("DELETE FROM erasure_round WHERE tenant = ?").param(tenant).update();
    }
}
