package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of provider that sends messages. */
public interface MessageVendor extends Vendor {

    @Override
    default Account account(String name, Field file, Set<String> tenants) {
        return MessageAccountReader.read(name, file, this, tenants);
    }

    Channel channel(Field account);

    /** For push: whose device tokens the account takes. Null for any. */
    default @Nullable Platform platform(Field account) {
        return null;
    }

    /** Reads the keys that are this vendor's own. */
    Adapter.Factory read(Field account);

    /** The key that names the account's sender. Empty if it has none. */
    default Optional<String> senderKey(Field account) {
        return Optional.of("from");
    }

    /** Returns a sender that the provider could take, or throws {@link BadValue}. */
    default String sender(String from) {
        return Values.nonBlank(from);
    }

    /** The longest SMS that it takes, in characters. */
    default int longestText(Field account) {
        return Integer.MAX_VALUE;
    }

    default Duration defaultTimeout() {
        return Duration.ofSeconds(10);
    }

    /** Bounds the {@code in_flight} that is worked out from the rate. */
    default int mostInFlightByDefault() {
        return 2_000;
    }
}
