package dev.barid.infra.backup;

import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Restores into an empty database: migrates to the backup's version, loads the rows, and runs the later migrations. */
public final class BackupRestorer {
    /** Bounds and options are pasted into SQL, so these patterns stop a crafted backup from injecting anything else. */
    private static final Pattern BOUNDS =
            Pattern.compile("DEFAULT|FOR VALUES FROM \\((MINVALUE|'[\\w :.+-]+')\\) TO \\((MAXVALUE|'[\\w :.+-]+')\\)");

    private static final Pattern OPTION = Pattern.compile("\\w+=[\\w.]+");

    private final BackupSession session;
    private final BackupFile backup;

    private BackupRestorer(BackupSession session, BackupFile backup) {
        this.session = session;
        this.backup = backup;
    }

    public static void restore(DatabaseLogin login, BackupFile backup) throws IOException, SQLException {
        Schema schema = Schema.of(login);
        schema.migrateTo(backup.manifest().schema());
        try (var session = new BackupSession(login)) {
            new BackupRestorer(session, backup).run();
            session.commit();
        }
        schema.migrate();
    }

    private void run() throws IOException, SQLException {
        List<BackupManifest.Table> tables = backup.manifest().tables();
        // Turn off triggers and foreign keys: the rows already show the triggers' work, and come in any order.
        session.sql("SET LOCAL session_replication_role = replica").update();
        dropPartitions();
        tables.forEach(this::createIfPartition);
        // Migrations put some rows in themselves.
        session.sql("TRUNCATE "
                        + BackupSession.quoted(
                                tables.stream().map(BackupManifest.Table::name).toList()))
                .update();
        for (BackupManifest.Table table : tables) {
            try (InputStream rows = backup.rowsOf(table)) {
                if (session.copyIn(table, rows) != table.rows()) {
                    throw backup.damaged();
                }
            }
        }
        backup.manifest()
                .sequences()
                .forEach((name, value) -> session.sql("SELECT setval(?::regclass, ?)")
                        .params(BackupSession.quoted(name), value)
                        .query()
                        .listOfRows());
        session.sql("ANALYZE").update();
    }

    /** A partition that a migration created may have been dropped, or given other bounds, before the backup. */
    private void dropPartitions() {
        session.sql("SELECT relname FROM pg_class WHERE relispartition AND relkind = 'r'")
                .query(Row.mapper(row -> row.text("relname")))
                .list()
                .forEach(name ->
                        session.sql("DROP TABLE " + BackupSession.quoted(name)).update());
    }

    private void createIfPartition(BackupManifest.Table table) {
        BackupManifest.Partition partition = table.partition();
        if (partition == null) {
            return;
        }
        if (!BOUNDS.matcher(partition.bounds()).matches()
                || !partition.options().stream().allMatch(OPTION.asMatchPredicate())) {
            throw backup.damaged();
        }
        session.sql("CREATE TABLE " + BackupSession.quoted(table.name()) + " PARTITION OF "
                        + BackupSession.quoted(partition.parent()) + " " + partition.bounds()
                        + (partition.options().isEmpty()
                                ? ""
                                : " WITH (" + String.join(", ", partition.options()) + ")"))
                .update();
    }
}
