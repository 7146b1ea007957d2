package dev.barid.infra.db;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.zaxxer.hikari.HikariDataSource;
import dev.barid.infra.EnumNames;
import dev.barid.infra.crypto.KeySource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgConnection;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** One PostgreSQL behind several connection pools. Beans choose the pool and the transaction; stores only hold SQL. */
public final class Database extends AbstractRoutingDataSource implements AutoCloseable {
    /**
     * The idle timeout lets the server take locks back from a frozen node. Generic plans are forced because planning
     * over the partitions costs more than running a statement. Index scans are forced because a queue goes from empty
     * to millions of rows faster than the statistics follow.
     *
     * <p>Citus cannot make a generic plan for several shards. By default it also lets only one transaction at a time change
     * several shards, and opens many connections to each worker for one statement. Without Citus, those two settings do nothing.
     */
    private static final String SESSION_SETTINGS = """
            SET idle_in_transaction_session_timeout = '10s';
            SELECT set_config('plan_cache_mode', 'force_generic_plan', false)
            WHERE NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus');
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
            SET citus.enable_deadlock_prevention = off; SET citus.max_adaptive_executor_pool_size = 1
            """;

    private static final ThreadLocal<Pool> CURRENT = ThreadLocal.withInitial(() -> Pool.BACKGROUND);

    private record Actions(List<Runnable> beforeCommit, List<Runnable> afterCommit) {}

    private static final ThreadLocal<Actions> ACTIONS = new ThreadLocal<>();

    private final Map<Pool, HikariDataSource> pools = new EnumMap<>(Pool.class);
    private final Cache<Integer, Connection> sessions =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();
    private final TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(this));

    /** Opens a node's pools. Each session shows the node's encryption key, so that no rotation locks the node out. */
    public Database(DatabaseLogin login, KeySource keys, Consumer<HikariDataSource> overrides) {
        this(login, SESSION_SETTINGS + ";" + DataKeyStore.keyTagSql(keys.keyTag()), overrides);
    }

    /** Opens a command's pools, which wait longer for a connection. */
    public Database(DatabaseLogin login) {
        this(login, SESSION_SETTINGS, pool -> pool.setConnectionTimeout(20_000));
    }

    private Database(DatabaseLogin login, String onConnect, Consumer<HikariDataSource> overrides) {
        for (Pool pool : Pool.values()) {
            pools.put(pool, open(pool, login, onConnect));
        }
        pools.values().forEach(overrides);
        setTargetDataSources(new HashMap<>(pools));
        initialize();
    }

    private static HikariDataSource open(Pool pool, DatabaseLogin login, String onConnect) {
        var source = new HikariDataSource();
        source.setPoolName(EnumNames.of(pool));
        source.setJdbcUrl(login.url());
        source.setUsername(login.username());
        source.setPassword(login.password().value());
        source.setMaximumPoolSize(pool.size());
        source.setMinimumIdle(1);
        source.setInitializationFailTimeout(-1);
        source.setConnectionTimeout(3_000);
        source.setValidationTimeout(1_000);
        source.setConnectionInitSql(onConnect);
        source.addDataSourceProperty("ApplicationName", "barid-" + EnumNames.of(pool));
        source.addDataSourceProperty("socketTimeout", "20");
        // An error's detail quotes the row, which may hold personal data.
        source.addDataSourceProperty("logServerErrorDetail", "false");
        return source;
    }

    /** Whether a failure means that the database is unavailable, rather than that the work is faulty. */
    public static boolean isOutage(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof DataAccessResourceFailureException
                        || cause instanceof TransientDataAccessException
                        || cause instanceof TransactionException
                        || (cause instanceof SQLException sql && isOutageState(sql.getSQLState())));
    }

    public static boolean isLockTimeout(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException sql
                && "55P03".equals(sql.getSQLState());
    }

    /**
     * Connection lost, read-only standby or session timeout, out of resources, shutdown, or I/O error. Citus reports some lost
     * connections to its workers as internal errors.
     */
    private static boolean isOutageState(@Nullable String sqlState) {
        return sqlState != null && sqlState.matches("(08|25|53|57|58)...|XX000");
    }

    /** Runs {@code work} on a pool with no transaction, so that each statement commits by itself. */
    public <T> T using(Pool pool, Supplier<T> work) {
        Pool outer = CURRENT.get();
        CURRENT.set(pool);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    public void run(Pool pool, Runnable work) {
        using(pool, () -> {
            work.run();
            return true;
        });
    }

    /** Runs {@code work} in a transaction, which every store that it calls joins. Transactions do not nest. */
    public <T> T inTransaction(Pool pool, Supplier<T> work) {
        Assert.state(ACTIONS.get() == null, "A transaction is already open");
        var actions = new Actions(new ArrayList<>(), new ArrayList<>());
        T result;
        ACTIONS.set(actions);
        try {
            result = using(
                    pool,
                    () -> requireNonNull(transactions.execute(status -> {
                        T made = work.get();
                        actions.beforeCommit().forEach(Runnable::run);
                        return made;
                    })));
        } finally {
            ACTIONS.remove();
        }
        actions.afterCommit().forEach(Runnable::run);
        return result;
    }

    public void runInTransaction(Pool pool, Runnable work) {
        inTransaction(pool, () -> {
            work.run();
            return true;
        });
    }

    /** Runs {@code action} after the commit, once the connection is back in its pool, unlike Spring's own callback. */
    public static void afterCommit(Runnable action) {
        requireNonNull(ACTIONS.get(), "No transaction is open").afterCommit().add(action);
    }

    /** Runs {@code action} as the last thing in the caller's transaction. */
    public static void beforeCommit(Runnable action) {
        requireNonNull(ACTIONS.get(), "No transaction is open").beforeCommit().add(action);
    }

    public static boolean isInTransaction() {
        return ACTIONS.get() != null;
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection pooled = super.getConnection();
        PgConnection session = pooled.unwrap(PgConnection.class);
        sessions.put(session.getBackendPID(), session);
        return pooled;
    }

    /** This node's connections, by their process on the server. Some may be closed. */
    Map<Integer, Connection> sessions() {
        return Map.copyOf(sessions.asMap());
    }

    @Override
    protected Pool determineCurrentLookupKey() {
        return CURRENT.get();
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }
}
