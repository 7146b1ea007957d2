package dev.barid.provider;

import dev.barid.platform.Secret;
import dev.barid.platform.Vault;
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
        Adapter open(Account account, Surroundings surroundings);
    }

    /** The factory of an account that tells its provider, with each message, where to send the receipts. */
    record WithCallbacks(URI provider, Factory factory) implements Factory {
        @Override
        public Adapter open(Account account, Surroundings surroundings) {
            return factory.open(account, surroundings);
        }
    }

    /**
     * What the hub lends an adapter.
     *
     * @param webhookUrl where the provider reaches this account's webhook
     * @param vault for tokens that every node can check and nobody else can make
     */
    record Surroundings(CamelContext camel, URI webhookUrl, Clock clock, Vault vault) {
        /** With a key of its own, for an adapter whose tokens need not outlive it. */
        public Surroundings(CamelContext camel, URI webhookUrl, Clock clock) {
            this(camel, webhookUrl, clock, new Vault(Secret.randomBytes(Vault.KEY_BYTES)));
        }
    }
}
