package dev.barid.provider.spi;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates between the hub and a provider, for one account. Many threads call an adapter at once. */
public interface Adapter extends AutoCloseable {
    /** Empty if the provider never calls the hub. */
    default Optional<WebhookFormat> webhook() {
        return Optional.empty();
    }

    /** The provider's name at the start of a sentence. If it is empty, the console uses the account's name. */
    default Optional<String> providerName() {
        return Optional.empty();
    }

    /** What a code of this adapter's outcomes or receipts means. The hub itself explains HTTP's statuses. */
    default Optional<Explanation> explain(String code) {
        return Optional.empty();
    }

    @Override
    void close();

    /** Holds an account's checked settings. Only a running hub opens adapters; {@code barid check} does not. */
    interface Factory {
        Adapter open(Context context);
    }

    /**
     * Marks an account that sends a callback URL with each message, so that the hub can warn when the provider could
     * not reach that URL.
     */
    record WithCallbacks(URI provider, Factory factory) implements Factory {
        @Override
        public Adapter open(Context context) {
            return factory.open(context);
        }
    }

    /** The settings that every account has, and the services that the hub offers to its adapter. */
    interface Context {
        Duration timeout();

        /** The most calls that the hub makes at once. */
        int maxInFlight();

        /** The sender that applies when no entry of {@code senders} does. Empty if the account has no sender. */
        String defaultSender();

        /** Where the provider reaches this account's {@link Adapter#webhook()}. */
        URI webhookUrl();

        /** True if the factory is a {@link WithCallbacks} whose provider could not reach {@link #webhookUrl()}. */
        boolean omitsCallbacks();

        Clock clock();

        /** The account's own, for an adapter that opens its sockets itself. */
        Optional<OutboundProxy> proxy();

        /** Opens a connection pool, which the adapter must close. */
        HttpTransport openHttp(URI baseUrl);

        /** The adapter must close it. */
        EndpointTransport openEndpoint(String uri);

        /**
         * Like {@link #openHttp}, for a provider that speaks only HTTP/2. Each traffic class has one connection.
         *
         * @param trustedPem the certificates to trust in place of the JVM's
         */
        HttpTransport openHttp2(
                URI baseUrl, @Nullable String trustedPem, Supplier<Http2Session> sessionOfNewConnection);

        /**
         * Returns an 18-byte signature that every node of the hub can reproduce, and nobody else can. Start the text
         * with its purpose, as all signatures share one key.
         */
        byte[] sign(String text);
    }
}
