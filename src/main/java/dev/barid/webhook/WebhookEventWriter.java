package dev.barid.webhook;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.account.Account;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.GroupCommit.Request;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.queue.FailureIsolation;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Commits the events of all webhooks that are waiting, together. A flood of receipts so costs one thread and few
 * commits, and leaves the processor to the calls.
 */
@Component
class WebhookEventWriter implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(15);

    private record Entry(Account account, List<ProviderEvent> events, boolean shared) {}

    private final List<WebhookHandler> handlers;
    private final UnmatchedEventStore unmatched;
    private final Database database;
    private final Clock clock;
    private final GroupCommit<Entry, Void> writer;

    WebhookEventWriter(List<WebhookHandler> handlers, UnmatchedEventStore unmatched, Database database, Clock clock) {
        this.handlers = handlers;
        this.unmatched = unmatched;
        this.database = database;
        this.clock = clock;
        this.writer = new GroupCommit<>("webhook-events", this::write);
    }

    /**
     * Returns once the events are committed, and throws if they are not.
     *
     * @param shared whether the account's events include other systems'
     */
    void store(Account account, List<ProviderEvent> events, boolean shared) {
        writer.await(new Entry(account, events, shared));
    }

    /** Asks each handler in turn, in the caller's transaction, and returns what none took. */
    List<ProviderEvent> offer(Account account, List<ProviderEvent> events) {
        List<ProviderEvent> left = events;
        for (WebhookHandler handler : handlers) {
            left = left.isEmpty() ? left : handler.store(account, left);
        }
        return left;
    }

    private Duration write(List<Request<Entry, Void>> set) {
        FailureIsolation.run(
                set, this::commit, (request, failure) -> request.result().completeExceptionally(failure));
        return LINGER;
    }

    private void commit(List<Request<Entry, Void>> set) {
        database.runInTransaction(
                Pool.WEBHOOKS,
                () -> set.stream()
                        .map(Request::item)
                        .collect(groupingBy(entry -> entry.account().name()))
                        .values()
                        .forEach(this::storeOfOneAccount));
        set.forEach(request -> request.result().complete(null));
    }

    private void storeOfOneAccount(List<Entry> entries) {
        Entry first = entries.get(0);
        List<ProviderEvent> left = offer(
                first.account(),
                entries.stream().flatMap(entry -> entry.events().stream()).toList());
        if (!left.isEmpty()) {
            unmatched.save(first.account(), left, !first.shared(), clock.instant());
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
