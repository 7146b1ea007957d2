package dev.barid.webhook;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.dispatch.Isolation;
import dev.barid.platform.database.AnsweringWriter;
import dev.barid.platform.database.AnsweringWriter.Asked;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Commits the events of all webhooks that are waiting, together. A flood of receipts so costs one thread and few
 * commits, and leaves the processor to the calls.
 */
@Component
class EventWriter implements AutoCloseable {
    private static final Duration REST = Duration.ofMillis(15);

    private record Entry(Account account, List<ProviderEvent> events, boolean shared) {}

    private final List<WebhookHandler> handlers;
    private final UnmatchedEvents unmatched;
    private final Database database;
    private final Clock clock;
    private final AnsweringWriter<Entry, Void> writer;

    EventWriter(List<WebhookHandler> handlers, UnmatchedEvents unmatched, Database database, Clock clock) {
        this.handlers = handlers;
        this.unmatched = unmatched;
        this.database = database;
        this.clock = clock;
        this.writer = new AnsweringWriter<>("webhook-events", this::write);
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

    private Duration write(List<Asked<Entry, Void>> set) {
        Isolation.run(set, this::commit, (asked, failure) -> asked.answer().completeExceptionally(failure));
        return REST;
    }

    private void commit(List<Asked<Entry, Void>> set) {
        database.runInTransaction(
                Pool.WEBHOOKS,
                () -> set.stream()
                        .map(Asked::item)
                        .collect(groupingBy(entry -> entry.account().name()))
                        .values()
                        .forEach(this::storeOfOneAccount));
        set.forEach(asked -> asked.answer().complete(null));
    }

    private void storeOfOneAccount(List<Entry> entries) {
        Entry first = entries.get(0);
        List<ProviderEvent> left = offer(
                first.account(),
                entries.stream().flatMap(entry -> entry.events().stream()).toList());
        if (!left.isEmpty()) {
            unmatched.keep(first.account(), left, !first.shared(), clock.instant());
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
