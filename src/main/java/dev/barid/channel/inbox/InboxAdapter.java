package dev.barid.channel.inbox;

import static java.util.Objects.requireNonNull;

import dev.barid.account.AdapterContext;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The inbox's adapter, which sends a message by committing it to the database. */
final class InboxAdapter implements MessageSender {
    private final Supplier<InboxWriter> writer;
    private final Duration timeout;

    InboxAdapter(AdapterContext context) {
        // The writer is looked up late, as adapters are opened while Spring is still making the beans.
        this.writer =
                SingletonSupplier.of(() -> context.camel().getRegistry().mandatoryFindSingleByType(InboxWriter.class));
        this.timeout = context.timeout();
    }

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        if (!gate.awaitPermit()) {
            return CallGate.WITHHELD;
        }
        return requireNonNull(writer.get())
                .store(message)
                .completeOnTimeout(Failure.NO_ANSWER.outcome("timeout"), timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** A message is stored under its delivery's id, so a repeat stores nothing. */
    @Override
    public boolean isIdempotent() {
        return true;
    }

    @Override
    public void close() {}
}
