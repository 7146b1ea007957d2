package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.platform.input.Field;
import java.time.Duration;

/** A kind of provider: what {@code kind:} names in an account's file. */
public interface Vendor {
    String kind();

    Channel channel();

    /** Reads the keys that are this vendor's own. */
    Adapter.Factory read(Field account);

    /** Returns a {@code from} that the provider could take, or throws {@link BadValue}. */
    String sender(String from);

    default Duration defaultTimeout() {
        return Duration.ofSeconds(10);
    }

    /** Bounds the {@code in_flight} that is worked out from the rate. */
    default int mostInFlightByDefault() {
        return 2_000;
    }
}
