package dev.barid.ingress.file.audience;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.ingress.file.RowError;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps each audience's {@link ImportResult} and its rows' faults, for whoever approves it. They go with the audience. */
@Component
public class ImportResultStore {
    private static final int FAULTS_PER_PART = 1_000;

    /** Stores the faults of one import as they are found. */
    final class FaultLog {
        private final List<RowError> buffered = new ArrayList<>();
        private final UUID audienceId;
        private int part;

        private FaultLog(UUID audienceId) {
            this.audienceId = audienceId;
        }

        void add(RowError fault) {
            buffered.add(fault);
            if (buffered.size() == FAULTS_PER_PART) {
                flush();
            }
        }

        void flush() {
            if (!buffered.isEmpty()) {
                jdbc.sql("""
                                INSERT INTO audience_fault (audience_id, part, row_numbers, headings, reasons)
                                VALUES (:id, :part, :rows::int[], :headings::text[], :reasons::text[])
                                """)
                        .param("id", audienceId)
                        .param("part", part++)
                        .params(SqlArrays.of(buffered)
                                .add("rows", RowError::row)
                                .add("headings", fault -> storable(requireNonNullElse(fault.column(), "")))
                                .add("reasons", fault -> storable(fault.reason())))
                        .update();
                buffered.clear();
            }
        }
    }

    private final JdbcClient jdbc;

    ImportResultStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    FaultLog logOf(UUID audienceId) {
        return new FaultLog(audienceId);
    }

    void save(ImportResult result) {
        jdbc.sql("""
                        INSERT INTO audience_import (audience_id, tenant, file, accepted, rejected, headings)
                        VALUES (:id, :tenant, :file, :accepted, :rejected, :headings::text[])
                        """)
                .param("id", result.audienceId())
                .param("tenant", result.tenant())
                .param("file", result.file(), Types.VARCHAR)
                .param("accepted", result.accepted())
                .param("rejected", result.rejected())
                .param(
                        "headings",
                        result.headings().stream()
                                .map(ImportResultStore::storable)
                                .toArray(String[]::new))
                .update();
    }

    void markRefused(UUID audienceId, String error) {
        jdbc.sql("UPDATE audience_import SET error = ? WHERE audience_id = ?")
                .params(storable(error), audienceId)
                .update();
    }

    /** PostgreSQL's text cannot hold a zero byte, and a heading can. */
    private static String storable(String text) {
        return text.replace('\0', ' ');
    }

    public Optional<ImportResult> find(String tenant, UUID audienceId) {
        return jdbc.sql("""
                        SELECT * FROM audience_import WHERE audience_id = ? AND tenant = ?
                        AND (SELECT remove_at FROM audience WHERE id = audience_id) IS NULL
                        """)
                .params(audienceId, tenant)
                .query(Row.mapper(ImportResultStore::result))
                .optional();
    }

    /** The newest files that were refused as a whole. */
    public List<ImportResult> refused(Collection<String> tenants, int limit) {
        return jdbc.sql("""
                        SELECT newest.* FROM unnest(:tenants::text[]) AS wanted, LATERAL (
                            SELECT * FROM audience_import WHERE tenant = wanted AND error IS NOT NULL
                            AND (SELECT remove_at FROM audience WHERE id = audience_id) IS NULL
                            ORDER BY tenant DESC, audience_id DESC LIMIT :limit) AS newest
                        ORDER BY audience_id DESC LIMIT :limit
                        """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("limit", limit)
                .query(Row.mapper(ImportResultStore::result))
                .list();
    }

    /** Up to a thousand faults, in the file's order. Parts count from 0, and the one after the last is empty. */
    public List<RowError> faults(UUID audienceId, int part) {
        return jdbc.sql("""
                        SELECT number, nullif(heading, '') AS heading, reason FROM audience_fault, unnest(row_numbers, headings, reasons)
                            WITH ORDINALITY AS fault(number, heading, reason, place)
                        WHERE audience_id = ? AND part = ? ORDER BY place
                        """)
                .params(audienceId, part)
                .query(Row.mapper(
                        row -> new RowError(row.integer("number"), row.textOrNull("heading"), row.text("reason"))))
                .list();
    }

    private static ImportResult result(Row row) throws SQLException {
        return new ImportResult(
                row.id("audience_id"),
                row.text("tenant"),
                row.textOrNull("file"),
                row.integer("accepted"),
                row.integer("rejected"),
                row.texts("headings"),
                row.textOrNull("error"));
    }
}
