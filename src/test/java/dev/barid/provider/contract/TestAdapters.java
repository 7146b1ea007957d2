package dev.barid.provider.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.apache.camel.CamelContext;

/** Opens adapters as a hub would. */
public final class TestAdapters {
    private static final FieldEncryptor ENCRYPTOR = new FieldEncryptor(new byte[FieldEncryptor.KEY_BYTES]);

    private TestAdapters() {}

    public static Adapter open(Account account, CamelContext camel, URI webhookUrl, Clock clock) {
        return account.adapterFactory().open(new AdapterContext(account, camel, webhookUrl, clock, ENCRYPTOR));
    }

    /** Sends one message, and waits for its outcome. */
    public static CallOutcome sendOne(MessageSender sender, OutboundMessage message, CallGate gate) {
        List<CallOutcome> outcomes = sender.send(List.of(message), gate).join();
        assertThat(outcomes).hasSize(1);
        return outcomes.get(0);
    }

    public static CallOutcome sendOne(MessageSender sender, OutboundMessage message) {
        return sendOne(sender, message, CallGate.OPEN);
    }

    /** The signer of a hub with this key. */
    public static Function<String, byte[]> signer(FieldEncryptor encryptor) {
        return new AdapterContext(null, null, null, null, encryptor)::sign;
    }
}
