package dev.barid.provider.spi.message;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.Provider;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public interface MessageProvider extends Provider {
    Channel channel(Field account);

    /** For push, the platform whose device tokens the account takes. Null for any. */
    default @Nullable PushPlatform platform(Field account) {
        return null;
    }

    /** Reads the provider's own keys. It must not connect anywhere, and must return even if a key has a fault. */
    Adapter.Factory read(Field account);

    /** The key that names the account's sender, or empty if the account has no sender. */
    default Optional<String> senderKey(Field account) {
        return Optional.of("from");
    }

    /** Returns the sender if the provider could take it, or throws {@link BadValue}. */
    default String checkSender(String from) {
        return Parsers.nonBlank(from);
    }

    /**
     * How fast the provider passes on this sender's messages, if it queues those that come faster. SMS counts in
     * segments. It is the default {@code sender_rate}, so give the lowest that the kind of sender may have.
     */
    default Optional<Rate> defaultSenderRate(String from) {
        return Optional.empty();
    }

    /** The longest SMS that the provider takes, in characters. */
    default int maxTextLength(Field account) {
        return Integer.MAX_VALUE;
    }

    default Duration defaultTimeout() {
        return Duration.ofSeconds(10);
    }

    /** Caps the default {@code in_flight}, which is derived from the rate. */
    default int maxDefaultInFlight() {
        return 2_000;
    }
}
