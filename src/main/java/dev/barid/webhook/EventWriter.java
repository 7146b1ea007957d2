package dev.barid.webhook;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.dispatch.Isolation;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.SetWriter;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * Commits the events of all webhooks that are waiting, together. A flood of receipts so costs one thread and few
 * commits, and leaves the processor to the calls.
 */
@Component
class EventWriter implements AutoCloseable {
    private static final Duration REST = Duration.ofMillis(15);

    private record Entry(
            Account account,
            List<ProviderEvent> events,
            boolean shared,
            CompletableFuture<Optional<RuntimeException>> failure) {}

    private final List<WebhookHandler> handlers;
    private final UnmatchedEvents unmatched;
    private final Database database;
    private final Clock clock;
    private final SetWriter<Entry> writer;

    EventWriter(List<WebhookHandler> handlers, UnmatchedEvents unmatched, Database database, Clock clock) {
        this.handlers = handlers;
        this.unmatched = unmatched;
        this.database = database;
        this.clock = clock;
        this.writer = new SetWriter<>("webhook-events", this::write);
    }

    /**
     * Returns once the events are committed, and throws if they are not.
     *
     * @param shared whether the account's events include other systems'
     */
    void store(Account account, List<ProviderEvent> events, boolean shared) {
        var entry = new Entry(account, events, shared, new CompletableFuture<>());
        writer.add(entry);
        entry.failure().join().ifPresent(failure -> {
            throw failure;
        });
    }

    /** Asks each handler in turn, in the caller's transaction, and returns what none took. */
    List<ProviderEvent> offer(Account account, List<ProviderEvent> events) {
        List<ProviderEvent> left = events;
        for (WebhookHandler handler : handlers) {
            left = left.isEmpty() ? left : handler.store(account, left);
        }
        return left;
    }

    private Duration write(List<Entry> set) {
        try {
            Isolation.run(set, this::commit, (entry, failure) -> entry.failure().complete(Optional.of(failure)));
        } catch (RuntimeException outage) {
            set.forEach(entry -> entry.failure().complete(Optional.of(outage)));
        } catch (VirtualMachineError e) {
            // This is the only writer, and every webhook waits for it.
            set.forEach(entry -> entry.failure().complete(Optional.of(new IllegalStateException(e))));
        }
        return REST;
    }

    private void commit(List<Entry> set) {
        database.runInTransaction(
                Pool.WEBHOOKS,
                () -> set.stream()
                        .collect(groupingBy(entry -> entry.account().name()))
                        .values()
                        .forEach(entries -> {
                            Account account = entries.get(0).account();
                            List<ProviderEvent> left = offer(
                                    account,
                                    entries.stream()
                                            .flatMap(entry -> entry.events().stream())
                                            .toList());
                            if (!left.isEmpty()) {
                                unmatched.keep(account, left, !entries.get(0).shared(), clock.instant());
                            }
                        }));
        set.forEach(entry -> entry.failure().complete(Optional.empty()));
    }

    @Override
    public void close() {
        writer.close();
    }
}
