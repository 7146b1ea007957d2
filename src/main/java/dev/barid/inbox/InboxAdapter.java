package dev.barid.inbox;

import static java.util.Objects.requireNonNull;

import dev.barid.provider.Account;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import dev.barid.provider.Messenger;
import dev.barid.provider.Outgoing;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The inbox as a provider, whose call is a commit. */
final class InboxAdapter implements Messenger {
    private final Supplier<InboxWriter> writer;
    private final Duration timeout;

    InboxAdapter(Account account, Surroundings surroundings) {
        // Adapters are opened while the beans are still being made.
        this.writer = SingletonSupplier.of(
                () -> surroundings.camel().getRegistry().mandatoryFindSingleByType(InboxWriter.class));
        this.timeout = account.timeout();
    }

    @Override
    public CallOutcome send(Outgoing message, Departure departure) {
        if (!departure.awaitClearance()) {
            return Departure.WITHHELD;
        }
        return requireNonNull(writer.get())
                .store(message)
                .completeOnTimeout(Failure.NO_ANSWER.outcome("timeout"), timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** A message is stored under its delivery's id. */
    @Override
    public boolean isIdempotent() {
        return true;
    }

    @Override
    public void close() {}
}
