package dev.barid.provider.spi;

import dev.barid.account.Account;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import org.apache.camel.CamelContext;

/** One account's way to its provider. */
public interface Adapter extends AutoCloseable {
    default Optional<WebhookFormat> webhook() {
        return Optional.empty();
    }

    @Override
    void close();

    interface Factory {
        Adapter open(Account account, Context context);
    }

    /** The factory of an account that tells its provider, with each message, where to send the receipts. */
    record WithCallbacks(URI provider, Factory factory) implements Factory {
        @Override
        public Adapter open(Account account, Context context) {
            return factory.open(account, context);
        }
    }

    /**
     * What the hub lends an adapter.
     *
     * @param webhookUrl where the provider reaches this account's webhook
     * @param vault for tokens that every node can check and nobody else can make
     */
    record Context(CamelContext camel, URI webhookUrl, Clock clock, FieldEncryptor vault) {
        /** With a key of its own, for an adapter whose tokens need not outlive it. */
        public Context(CamelContext camel, URI webhookUrl, Clock clock) {
            this(camel, webhookUrl, clock, new FieldEncryptor(Secret.randomBytes(FieldEncryptor.KEY_BYTES)));
        }
    }
}
