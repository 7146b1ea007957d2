package dev.barid.infra.backup;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A connection without the pools' timeouts or auto-commit, which moves rows in COPY's text format. */
final class BackupSession implements AutoCloseable {
    private final Connection connection;
    private final JdbcClient jdbc;

    BackupSession(DatabaseLogin login) throws SQLException {
        var properties = new Properties();
        properties.setProperty("user", login.username());
        properties.setProperty("password", login.password().value());
        properties.setProperty("ApplicationName", "barid-backup");
        // An error's detail quotes the row, which may hold personal data.
        properties.setProperty("logServerErrorDetail", "false");
        this.connection = DriverManager.getConnection(login.url(), properties);
        connection.setAutoCommit(false);
        this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quoted(List<String> names) {
        return names.stream().map(BackupSession::quoted).collect(joining(", "));
    }

    JdbcClient.StatementSpec sql(String statement) {
        return jdbc.sql(statement);
    }

    long copyOut(BackupManifest.Table table, OutputStream rows) throws SQLException, IOException {
        return copying().copyOut(copyOf(table) + " TO STDOUT", rows);
    }

    long copyIn(BackupManifest.Table table, InputStream rows) throws SQLException, IOException {
        return copying().copyIn(copyOf(table) + " FROM STDIN", rows);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    private static String copyOf(BackupManifest.Table table) {
        return "COPY " + quoted(table.name()) + " (" + quoted(table.columns()) + ")";
    }

    private CopyManager copying() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
