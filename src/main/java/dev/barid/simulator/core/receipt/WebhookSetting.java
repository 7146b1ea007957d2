package dev.barid.simulator.core.receipt;

import dev.barid.simulator.core.http.LoopbackOnly;
import java.net.URI;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/** The URL that a customer would enter in a provider's dashboard. */
public final class WebhookSetting {
    private volatile @Nullable URI url;

    public void set(URI url) {
        Validate.isTrue(LoopbackOnly.isTargetOf(url), "the webhook must be on loopback");
        this.url = url;
    }

    public @Nullable URI url() {
        return url;
    }

    public URI required() {
        URI current = url;
        if (current == null) {
            throw new IllegalStateException("no webhook is set");
        }
        return current;
    }
}
