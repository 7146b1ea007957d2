package dev.barid.infra.backup;

import dev.barid.infra.StartupException;
import dev.barid.infra.db.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads the database as it is at one instant. Writers continue meanwhile; only dropping or altering a table waits. */
final class DatabaseSnapshot {
    private static final String MIGRATIONS = "flyway_schema_history";

    private final BackupSession session;
    private final Instant takenAt;

    DatabaseSnapshot(BackupSession session) throws SQLException {
        this.session = session;
        List<String> parents =
                session.sql("""
                SELECT relname FROM pg_class
                WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
                """).query(Row.mapper(row -> row.text("relname"))).list();
        if (!parents.contains("installation")) {
            throw nothingYet();
        }
        session.commit();
        session.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                .update();
        // Lock before the first query takes the snapshot, as a snapshot does not keep a dropped partition.
        session.sql("LOCK " + BackupSession.quoted(parents) + " IN ACCESS SHARE MODE")
                .update();
        this.takenAt = session.sql("SELECT date_trunc('second', statement_timestamp()) AS now")
                .query(Row.mapper(row -> row.instant("now")))
                .single();
    }

    /** @param tables with the numbers of rows that were copied */
    BackupManifest manifestOf(List<BackupManifest.Table> tables) {
        String keyName = session.sql("SELECT key_name FROM installation WHERE key_name IS NOT NULL")
                .query(String.class)
                .optional()
                .orElseThrow(DatabaseSnapshot::nothingYet);
        String schema = session.sql("SELECT version FROM " + MIGRATIONS
                        + " WHERE success AND version IS NOT NULL ORDER BY installed_rank DESC LIMIT 1")
                .query(String.class)
                .single();
        return new BackupManifest(BackupManifest.FORMAT, takenAt, schema, keyName, tables, sequences());
    }

    /** Lists the tables from the catalogue, so that no new table can be forgotten. Their row counts are still 0. */
    List<BackupManifest.Table> tables() {
        return session.sql("""
                SELECT own.relname AS name, parent.relname AS parent, pg_get_expr(own.relpartbound, own.oid) AS bounds,
                       coalesce(own.reloptions, '{}') AS options,
                       ARRAY(SELECT attname::text FROM pg_attribute
                             WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
                             ORDER BY attnum) AS columns
                FROM pg_class own
                LEFT JOIN pg_inherits ON inhrelid = own.oid
                LEFT JOIN pg_class parent ON parent.oid = inhparent
                WHERE own.relnamespace = current_schema()::regnamespace AND own.relkind = 'r' AND own.relname <> ?
                ORDER BY name
                """)
                .param(MIGRATIONS)
                .query(Row.mapper(row -> new BackupManifest.Table(
                        row.text("name"),
                        row.texts("columns"),
                        row.textOrNull("parent") == null
                                ? null
                                : new BackupManifest.Partition(
                                        row.text("parent"), row.text("bounds"), row.texts("options")),
                        0)))
                .list();
    }

    /** Sequences ignore snapshots, so each value is at least as high as any in the snapshot's rows. */
    private Map<String, Long> sequences() {
        return session.sql("SELECT sequencename, last_value FROM pg_sequences"
                        + " WHERE schemaname = current_schema() AND last_value IS NOT NULL")
                .query(Row.toMap(row -> row.text("sequencename"), row -> row.bigint("last_value")));
    }

    private static StartupException nothingYet() {
        return new StartupException("No hub has run on this database yet, so there is nothing to back up.");
    }
}
