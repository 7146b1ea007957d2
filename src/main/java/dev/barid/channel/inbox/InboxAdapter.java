package dev.barid.channel.inbox;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.ratelimit.AccountLimits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The adapter of the built-in inbox account, which has no file. It sends a message by committing it to the database. */
public final class InboxAdapter implements MessageSender {
    private static final String NAME = "inbox";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Rate RATE = Rate.perSecond(5_000);
    private static final int IN_FLIGHT = 512;

    private final Supplier<InboxWriter> writer;

    private InboxAdapter(Adapter.Context context) {
        // The SPI has no way to the hub's beans. The look-up is late, as adapters are opened before the writer exists.
        var hub = (AdapterContext) context;
        this.writer =
                SingletonSupplier.of(() -> hub.camel().getRegistry().mandatoryFindSingleByType(InboxWriter.class));
    }

    /** Returns the inbox account, or nothing if no type uses the inbox. */
    public static List<Account> accountsFor(Catalog catalog) {
        if (catalog.types().values().stream()
                .noneMatch(type -> type.rules().allChannels().contains(Channel.INBOX))) {
            return List.of();
        }
        var limits = AccountLimits.of(NAME, RATE, IN_FLIGHT);
        return List.of(Account.builtIn(NAME, Channel.INBOX.toString(), TIMEOUT, limits, InboxAdapter::new));
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        return gate.permit()
                .thenCompose(permitted ->
                        permitted ? store(batch.get(0)) : CompletableFuture.completedFuture(CallGate.WITHHELD))
                .thenApply(List::of);
    }

    private CompletableFuture<CallOutcome> store(OutboundMessage message) {
        return requireNonNull(writer.get())
                .store(message)
                .completeOnTimeout(Failure.NO_ANSWER.outcome("timeout"), TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A message is stored under its delivery's id, so a repeat stores nothing. */
    @Override
    public boolean isIdempotent() {
        return true;
    }

    @Override
    public void close() {}
}
