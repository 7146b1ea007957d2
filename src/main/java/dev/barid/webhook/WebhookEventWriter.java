package dev.barid.webhook;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.account.Account;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.GroupCommit.Request;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Shards;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.queue.BackPressure;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Workers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/**
 * Stores the events of all waiting webhooks in one commit. A flood of receipts then costs one thread and few commits,
 * and leaves the processor to the sending.
 */
@Component
class WebhookEventWriter implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(15);

    /** Three quarters of the webhooks that a node admits at once. */
    private static final int CONGESTED = 192;

    private record Entry(Account account, List<ProviderEvent> events, boolean shared) {}

    private final AtomicInteger waiting = new AtomicInteger();
    private final List<WebhookHandler> handlers;
    private final UnmatchedEventStore unmatched;
    private final Database database;
    private final Clock clock;
    private final GroupCommit<Entry, Void> writer;
    private final BackPressure backPressure;
    private final Workers workers;
    private final Shards shards;

    WebhookEventWriter(
            List<WebhookHandler> handlers,
            UnmatchedEventStore unmatched,
            Database database,
            Clock clock,
            BackPressure backPressure,
            Workers workers,
            Shards shards) {
        this.workers = workers;
        this.backPressure = backPressure;
        this.handlers = handlers;
        this.unmatched = unmatched;
        this.database = database;
        this.clock = clock;
        this.writer = new GroupCommit<>("webhook-events", LINGER, this::write);
        this.shards = shards;
    }

    /**
     * Completes once the events are committed, and fails if they are not.
     *
     * @param shared whether other systems use the account too, so that some of its events are expected to match nothing
     */
    CompletableFuture<Void> store(Account account, List<ProviderEvent> events, boolean shared) {
        if (waiting.incrementAndGet() >= CONGESTED) {
            backPressure.apply();
        }
        return writer.submit(new Entry(account, events, shared))
                .whenComplete((committed, failure) -> waiting.decrementAndGet());
    }

    /** Asks each handler in turn, in the caller's transaction, and returns what none took. */
    List<ProviderEvent> offer(Account account, List<ProviderEvent> events) {
        List<ProviderEvent> left = events;
        for (WebhookHandler handler : handlers) {
            left = left.isEmpty() ? left : handler.store(account, left);
        }
        return left;
    }

    private void write(List<Request<Entry, Void>> batch) {
        FailureIsolation.run(
                batch, this::commit, (request, failure) -> request.result().completeExceptionally(failure));
    }

    private void commit(List<Request<Entry, Void>> batch) {
        Map<String, List<Entry>> byAccount = batch.stream()
                .map(Request::item)
                .collect(groupingBy(entry -> entry.account().name()));
        database.runInTransaction(Pool.WEBHOOKS, () -> byAccount.values().forEach(this::storeOfOneAccount));
        // The replies are written while the next batch commits.
        workers.executor()
                .execute(() -> batch.forEach(request -> request.result().complete(null)));
    }

    private void storeOfOneAccount(List<Entry> entries) {
        Entry first = entries.get(0);
        List<ProviderEvent> left = offer(
                first.account(),
                entries.stream().flatMap(entry -> entry.events().stream()).toList());
        if (!left.isEmpty()) {
            // An event may be about a delivery that history lacks for now, and must then be tried again.
            boolean retried = !first.shared() || shards.mayBeBehind();
            unmatched.save(first.account(), left, retried, clock.instant());
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
