package dev.barid.recipient.erasure;

import dev.barid.infra.Ids;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erasure requests. Each holds its target, encrypted, until it is finished. The column {@code round} is its run. */
@Component
public class ErasureStore {
    public enum State {
        RUNNING,
        DONE
    }

    public record View(
            UUID erasureId,
            State state,
            Instant acceptedAt,
            @Nullable Instant finishedAt) {
        static View of(UUID id, @Nullable Instant finishedAt) {
            return new View(id, finishedAt == null ? State.RUNNING : State.DONE, Ids.timeOf(id), finishedAt);
        }
    }

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    ErasureStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    public View add(String tenant, ErasureTarget target, Instant at) {
        UUID id = Ids.at(at);
        jdbc.sql("INSERT INTO erasure (id, tenant, identity) VALUES (?, ?, ?)")
                .params(id, tenant, encryptor.encrypt(id, target).bytes())
                .update();
        return View.of(id, null);
    }

    public Optional<View> find(String tenant, UUID id) {
        return jdbc.sql("SELECT finished_at FROM erasure WHERE id = ? AND tenant = ?")
                .params(id, tenant)
                .query(Row.mapper(row -> View.of(id, row.instantOrNull("finished_at"))))
                .optional();
    }

    /** A loose index scan, which jumps from tenant to tenant. */
    public List<String> tenantsWithUnfinished() {
        return jdbc.sql("""
                        WITH RECURSIVE found AS (
                            SELECT min(tenant) AS tenant FROM erasure WHERE finished_at IS NULL
                            UNION ALL
                            SELECT (SELECT min(tenant) FROM erasure WHERE finished_at IS NULL AND tenant > found.tenant)
                            FROM found WHERE tenant IS NOT NULL)
                        SELECT tenant FROM found WHERE tenant IS NOT NULL
                        """).query(Row.mapper(row -> row.text("tenant"))).list();
    }

    boolean isAnyUnfinished(String tenant, UUID from) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM erasure WHERE tenant = ? AND id >= ? AND finished_at IS NULL)")
                .params(tenant, from)
                .query(Boolean.class)
                .single();
    }

    /** Assigns the oldest unfinished erasures to a run. Returns false if there are none. */
    public boolean assignToRun(String tenant, UUID run, int limit) {
        int assigned = jdbc.sql("""
                        UPDATE erasure SET round = :round WHERE id = ANY(ARRAY(
                            SELECT id FROM erasure WHERE tenant = :tenant AND finished_at IS NULL ORDER BY id LIMIT :limit))
                        """)
                .param("round", run)
                .param("tenant", tenant)
                .param("limit", limit)
                .update();
        return assigned > 0;
    }

    public ErasureBatch batchOf(String tenant, UUID run) {
        List<ErasureBatch.Erasure> erasures = jdbc.sql(
                        "SELECT id, identity FROM erasure WHERE tenant = ? AND finished_at IS NULL AND round = ? ORDER BY id")
                .params(tenant, run)
                .query(Row.mapper(row -> ErasureBatch.Erasure.of(
                        row.id("id"), encryptor.decrypt(row.id("id"), row.encrypted("identity"), ErasureTarget.class))))
                .list();
        return new ErasureBatch(tenant, erasures);
    }

    public void finish(String tenant, UUID run, Instant now) {
        jdbc.sql(
                        "UPDATE erasure SET identity = NULL, finished_at = ? WHERE tenant = ? AND finished_at IS NULL AND round = ?")
                .params(Row.timestamp(now), tenant, run)
                .update();
    }

    public void removeFinished(List<UUID> ids) {
        jdbc.sql("DELETE FROM erasure WHERE id = ANY(:ids) AND finished_at IS NOT NULL")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }
}
