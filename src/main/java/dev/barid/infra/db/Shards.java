package dev.barid.infra.db;

import static java.util.Objects.requireNonNull;

import jakarta.annotation.PostConstruct;
import java.sql.Connection;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The two ways in which history on Citus differs from history on one server: a worker can be down by itself, and a commit
 * shows on the workers a moment after it shows on the coordinator. On one server nothing here makes a round trip.
 */
@Component
public class Shards {
    private static final Logger LOG = LoggerFactory.getLogger(Shards.class);
    private static final long LONGEST_CHECK = Duration.ofSeconds(3).toNanos();

    /** Longer than finished deliveries take to reach history once a worker is back. */
    private static final long CATCHING_UP = Duration.ofMinutes(5).toNanos();

    private final Database database;
    private final JdbcClient jdbc;
    private final PlanningJdbcTemplate template;

    private boolean distributed;
    private volatile @Nullable Long lastDownAt;
    private volatile boolean answered = true;
    private volatile @Nullable Long checkBeganAt;

    Shards(Database database, JdbcClient jdbc, PlanningJdbcTemplate template) {
        this.database = database;
        this.jdbc = jdbc;
        this.template = template;
    }

    @PostConstruct
    void start() {
        distributed = new Sharding(jdbc).isDistributed();
        if (distributed) {
            template.expectShards();
        }
        check();
    }

    public boolean areDistributed() {
        return distributed;
    }

    /** False while any one worker does not answer, as nearly every batch has rows on each. */
    public boolean areReachable() {
        Long began = checkBeganAt;
        return answered && (began == null || System.nanoTime() - began < LONGEST_CHECK);
    }

    /** Whether history may lack deliveries that have finished, because a worker is down or lately was. */
    public boolean mayBeBehind() {
        Long down = lastDownAt;
        return !areReachable() || (down != null && System.nanoTime() - down < CATCHING_UP);
    }

    /** Fails as an outage does, so that the work is tried again later. */
    public void requireReachable() {
        if (!areReachable()) {
            throw new TransientDataAccessResourceException("A worker of the database does not answer");
        }
    }

    /** For what sending can do without, so that it goes on while a worker is down. */
    public <T> T ifReachable(Supplier<T> read, T otherwise) {
        return areReachable() ? read.get() : otherwise;
    }

    /** Asks every shard whether it is there. */
    public void check() {
        if (!distributed) {
            return;
        }
        checkBeganAt = System.nanoTime();
        try {
            database.run(Pool.CAPACITY, this::awaitOnAll);
            if (!answered) {
                LOG.info("Every worker of the database answers again");
            }
            answered = true;
        } catch (DataAccessException failure) {
            if (answered) {
                LOG.warn(
                        "A worker of the database does not answer, and history waits: {}",
                        NestedExceptionUtils.getMostSpecificCause(failure).toString());
            }
            answered = false;
            lastDownAt = System.nanoTime();
            recoverPrepared();
        } finally {
            checkBeganAt = null;
        }
    }

    /**
     * Citus waits without end for a worker that has gone silent, and the statement keeps its locks on pending work. So once a
     * check is overdue, this cancels the node's statements that wait for a worker. It closes their connections too, as the
     * rollback waits for that worker again.
     */
    public void cancelStuck() {
        if (!distributed || areReachable()) {
            return;
        }
        Map<Integer, Connection> own = database.sessions();
        List<Integer> stuck = database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("""
                        SELECT pid, pg_cancel_backend(pid) FROM pg_stat_activity
                        WHERE pid = ANY(?) AND application_name LIKE 'barid-%' AND state = 'active'
                          AND wait_event IN ('ClientRead', 'Extension') AND query_start < now() - interval '2 seconds'
                        """)
                        .param(own.keySet().toArray(Integer[]::new))
                        .query(Row.mapper(row -> row.integer("pid")))
                        .list());
        stuck.forEach(pid -> Failable.run(() -> requireNonNull(own.get(pid)).abort(Runnable::run)));
    }

    /** A crash can leave a transaction prepared. Citus itself finishes those once a minute, and lets only a superuser ask. */
    private void recoverPrepared() {
        try {
            jdbc.sql("SELECT recover_prepared_transactions()").query().listOfRows();
        } catch (DataAccessException failure) {
            LOG.debug("Prepared transactions were not recovered", failure);
        }
    }

    /**
     * Waits until the shards of these ids show all that has committed on the coordinator. Call it between reading or
     * locking pending work and reading history, or what has just moved from one to the other is seen in neither.
     */
    public void awaitCommits(Collection<UUID> ids) {
        await(() -> awaitOn("past_notification WHERE id = ANY(?) AND", SqlArrays.ids(ids)));
    }

    /** Like {@link #awaitCommits(Collection)}, for the shards of these request ids. */
    public void awaitCommitsOfRequests(Collection<String> requestIds) {
        await(() -> awaitOn("past_request WHERE request_id = ANY(?) AND", SqlArrays.texts(requestIds)));
    }

    /** Like {@link #awaitCommits(Collection)}, for a search through every shard. */
    public void awaitAllCommits() {
        await(this::awaitOnAll);
    }

    private void await(Runnable onShards) {
        requireReachable();
        if (distributed) {
            onShards.run();
        }
    }

    private void awaitOnAll() {
        jdbc.sql("SELECT FROM past_notification WHERE NOT await_prepared()")
                .query()
                .listOfRows();
    }

    /** The table only leads Citus to the shards. The condition is false, so no row is read. */
    private void awaitOn(String shards, Object keys) {
        jdbc.sql("SELECT FROM " + shards + " NOT await_prepared()")
                .param(keys)
                .query()
                .listOfRows();
    }
}
