package dev.barid.channel.inbox;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Shards;
import dev.barid.testing.TestHub;
import java.util.concurrent.CompletableFuture;

/** A transaction, as of another node, that has done its work and commits only when it is closed. */
final class OpenTransaction implements AutoCloseable {
    private final TestHub hub;
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final CompletableFuture<Void> committed;

    OpenTransaction(TestHub hub, Runnable work) {
        this.hub = hub;
        var done = new CompletableFuture<Boolean>();
        this.committed = CompletableFuture.runAsync(
                () -> hub.bean(Database.class).runInTransaction(Pool.WEBHOOKS, () -> {
                    hub.jdbc()
                            .sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                            .update();
                    work.run();
                    done.complete(true);
                    released.join();
                }),
                task -> new Thread(task).start());
        CompletableFuture.anyOf(done, committed).join();
    }

    void awaitWaiter() {
        String waiters = hub.bean(Shards.class).areDistributed()
                ? "citus_lock_waits WHERE blocked_statement"
                : "pg_stat_activity WHERE wait_event_type = 'Lock' AND query";
        eventually(() ->
                assertThat(hub.count(waiters + " LIKE '%INSERT INTO inbox%'")).isPositive());
    }

    @Override
    public void close() {
        released.complete(true);
        committed.join();
    }
}
