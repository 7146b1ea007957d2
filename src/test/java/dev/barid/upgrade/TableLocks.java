package dev.barid.upgrade;

import java.sql.Connection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Stops a running hub's writes to some tables, so that work which usually passes in a moment is there when it dies. */
final class TableLocks {
    private final JdbcClient jdbc;

    TableLocks(Connection inTransaction) {
        this.jdbc = JdbcClient.create(new SingleConnectionDataSource(inTransaction, true));
    }

    void stopWritesTo(String table) {
        jdbc.sql("LOCK TABLE " + table + " IN SHARE MODE").update();
    }

    long count(String tableAndCondition) {
        return jdbc.sql("SELECT count(*) FROM " + tableAndCondition)
                .query(Long.class)
                .single();
    }

    /** The dead hub's statements would otherwise run once the locks are gone. */
    void endOtherSessions() {
        jdbc.sql("""
                SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
                WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'
                """).query().listOfRows();
    }
}
