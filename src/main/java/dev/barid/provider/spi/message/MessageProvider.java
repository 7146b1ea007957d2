package dev.barid.provider.spi.message;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.Provider;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kind of provider that sends messages. */
public interface MessageProvider extends Provider {

    Channel channel(Field account);

    /** For push: whose device tokens the account takes. Null for any. */
    default @Nullable PushPlatform platform(Field account) {
        return null;
    }

    /** Reads the keys that are this vendor's own. */
    Adapter.Factory read(Field account);

    /** The key that names the account's sender. Empty if it has none. */
    default Optional<String> senderKey(Field account) {
        return Optional.of("from");
    }

    /** Returns a sender that the provider could take, or throws {@link BadValue}. */
    default String checkSender(String from) {
        return Parsers.nonBlank(from);
    }

    /** The longest SMS that it takes, in characters. */
    default int maxTextLength(Field account) {
        return Integer.MAX_VALUE;
    }

    default Duration defaultTimeout() {
        return Duration.ofSeconds(10);
    }

    /** Bounds the {@code in_flight} that is worked out from the rate. */
    default int maxDefaultInFlight() {
        return 2_000;
    }
}
