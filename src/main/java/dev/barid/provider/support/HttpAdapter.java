package dev.barid.provider.support;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.HttpTransport;

/** An adapter whose only resource is its HTTP transport. Suits a record that has the component {@code http}. */
public interface HttpAdapter extends Adapter {
    HttpTransport http();

    @Override
    default void close() {
        http().close();
    }
}
