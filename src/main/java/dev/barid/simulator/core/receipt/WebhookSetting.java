package dev.barid.simulator.core.receipt;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.http.LoopbackOnly;
import java.io.IOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** The URL that a customer would enter in a provider's dashboard. */
public final class WebhookSetting {
    private volatile @Nullable URI url;

    /** Reads the control API's {@code PUT webhook}. */
    public static URI urlIn(HttpExchange exchange) throws IOException {
        URI url = HttpUrl.parse(AnyJson.text(
                AnyJson.requireObject(HttpListener.bodyOf(exchange)).path("url")));
        if (url == null || !exchange.getRequestMethod().equals("PUT")) {
            throw new IllegalArgumentException("expected a PUT with the webhook's url");
        }
        return url;
    }

    public void set(URI url) {
        if (HttpUrl.parse(url.toString()) == null || !LoopbackOnly.isTargetOf(url)) {
            throw new IllegalArgumentException("the webhook must be on loopback");
        }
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
