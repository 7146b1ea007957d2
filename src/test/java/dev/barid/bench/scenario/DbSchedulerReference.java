package dev.barid.bench.scenario;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.barid.infra.db.DatabaseLogin;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.Assert;

/**
 * What a Java team would otherwise build on, tuned as its documentation advises for high throughput: batch inserts,
 * and lock-and-fetch with the threads and limits of its own fastest benchmark. It keeps no history.
 */
public final class DbSchedulerReference {
    public static final ReferenceClient CLIENT = new ReferenceClient(
            "db-scheduler", "db-scheduler schedules and runs the same call", DbSchedulerReference::run);

    private static final int THREADS = 100;
    private static final int BATCH = 1_000;

    private DbSchedulerReference() {}

    private static void run(int count, IntConsumer call, DatabaseLogin database) throws InterruptedException {
        var left = new CountDownLatch(count);
        OneTimeTask<Integer> send = Tasks.oneTime("send", Integer.class).execute((task, context) -> {
            call.accept(task.getData());
            left.countDown();
        });
        try (HikariDataSource pool = poolOf(database)) {
            createTable(JdbcClient.create(pool));
            Scheduler scheduler = Scheduler.create(pool, send)
                    .threads(THREADS)
                    .pollUsingLockAndFetch(2.0, 6.0)
                    .pollingInterval(Duration.ofMillis(100))
                    .build();
            scheduler.start();
            for (int first = 0; first < count; first += BATCH) {
                scheduler.scheduleBatch(
                        IntStream.range(first, Math.min(count, first + BATCH))
                                .<TaskInstance<?>>mapToObj(row -> send.instance(Integer.toString(row), row))
                                .toList(),
                        Instant.now());
            }
            boolean finished = left.await(30, TimeUnit.MINUTES);
            scheduler.stop();
            JdbcClient.create(pool).sql("DROP TABLE scheduled_tasks").update();
            Assert.state(finished, "db-scheduler did not finish");
        }
    }

    private static HikariDataSource poolOf(DatabaseLogin database) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(database.url());
        pool.setUsername(database.username());
        pool.setPassword(database.password().value());
        pool.setMaximumPoolSize(40);
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }

    private static void createTable(JdbcClient jdbc) {
        jdbc.sql("""
                CREATE TABLE scheduled_tasks (
                    task_name text, task_instance text, task_data bytea, version bigint NOT NULL, priority smallint,
                    execution_time timestamptz NOT NULL, picked boolean NOT NULL, picked_by text, last_heartbeat timestamptz,
                    last_success timestamptz, last_failure timestamptz, consecutive_failures integer,
                    PRIMARY KEY (task_name, task_instance));
                CREATE INDEX ON scheduled_tasks (execution_time);
                CREATE INDEX ON scheduled_tasks (last_heartbeat)
                """).update();
    }
}
