package dev.barid.infra.db;

import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCreator;
import org.springframework.jdbc.core.PreparedStatementSetter;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.SqlProvider;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Citus cannot make a generic plan for several shards, so its sessions cannot force them. Planning the queue's statements
 * again and again would cost the coordinator a tenth of its time. So on Citus a transaction forces generic plans until its
 * first statement on a sharded table.
 */
public final class PlanningJdbcTemplate extends JdbcTemplate {
    /** Ends with its transaction, as the setting does. */
    private static final class Mode implements TransactionSynchronization {
        private boolean generic;
    }

    private volatile boolean sharded;

    public PlanningJdbcTemplate(DataSource database) {
        super(database);
    }

    void expectShards() {
        sharded = true;
    }

    @Override
    public <T extends @Nullable Object> T query(
            PreparedStatementCreator statement,
            @Nullable PreparedStatementSetter values,
            ResultSetExtractor<T> reader) {
        prepareFor(statement);
        return super.query(statement, values, reader);
    }

    @Override
    protected int update(PreparedStatementCreator statement, @Nullable PreparedStatementSetter values) {
        prepareFor(statement);
        return super.update(statement, values);
    }

    private void prepareFor(PreparedStatementCreator statement) {
        if (!sharded || !TransactionSynchronizationManager.isSynchronizationActive()) {
            return;
        }
        boolean local =
                statement instanceof SqlProvider provider && !Sharding.isNamedIn(String.valueOf(provider.getSql()));
        for (TransactionSynchronization earlier : TransactionSynchronizationManager.getSynchronizations()) {
            if (earlier instanceof Mode mode) {
                set(mode, mode.generic && local);
                return;
            }
        }
        var mode = new Mode();
        TransactionSynchronizationManager.registerSynchronization(mode);
        set(mode, local);
    }

    private void set(Mode mode, boolean generic) {
        if (mode.generic != generic) {
            mode.generic = generic;
            execute("SET LOCAL plan_cache_mode = " + (generic ? "force_generic_plan" : "auto"));
        }
    }
}
