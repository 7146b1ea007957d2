package dev.barid.infra.backup;

import static dev.barid.infra.backup.BackupSession.quoted;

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

    private BackupRestorer() {}

    public static void restore(DatabaseLogin login, BackupFile backup) throws IOException, SQLException {
        Schema schema = Schema.of(login);
        schema.migrateTo(backup.manifest().schema());
        try (var session = new BackupSession(login)) {
            load(session, backup);
            session.commit();
        }
        schema.migrate();
    }

    private static void load(BackupSession session, BackupFile backup) throws IOException, SQLException {
        List<BackupManifest.Table> tables = backup.manifest().tables();
        // Turn off triggers and foreign keys: the rows already show the triggers' work, and come in any order.
        session.sql("SET LOCAL session_replication_role = replica").update();
        dropPartitions(session);
        tables.forEach(table -> createIfPartition(session, backup, table));
        // Migrations put some rows in themselves.
        List<String> names = tables.stream().map(BackupManifest.Table::name).toList();
        session.sql("TRUNCATE " + quoted(names)).update();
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
                        .params(quoted(name), value)
                        .query()
                        .listOfRows());
        session.sql("ANALYZE").update();
    }

    /** A partition that a migration created may have been dropped, or given other bounds, before the backup. */
    private static void dropPartitions(BackupSession session) {
        session.sql("SELECT relname FROM pg_class WHERE relispartition AND relkind = 'r'")
                .query(Row.mapper(row -> row.text("relname")))
                .list()
                .forEach(name -> session.sql("DROP TABLE " + quoted(name)).update());
    }

    private static void createIfPartition(BackupSession session, BackupFile backup, BackupManifest.Table table) {
        BackupManifest.Partition partition = table.partition();
        if (partition == null) {
            return;
        }
        if (!BOUNDS.matcher(partition.bounds()).matches()
                || !partition.options().stream().allMatch(OPTION.asMatchPredicate())) {
            throw backup.damaged();
        }
        String options = partition.options().isEmpty() ? "" : " WITH (" + String.join(", ", partition.options()) + ")";
        session.sql("CREATE TABLE %s PARTITION OF %s %s%s"
                        .formatted(quoted(table.name()), quoted(partition.parent()), partition.bounds(), options))
                .update();
    }
}
