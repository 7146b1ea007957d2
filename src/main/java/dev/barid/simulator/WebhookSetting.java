package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** The URL that a customer would enter in a provider's dashboard. */
final class WebhookSetting {
    private volatile @Nullable URI url;

    /** Reads the control API's {@code PUT webhook}. */
    static URI urlIn(HttpExchange exchange) throws IOException {
        URI url = HttpUrl.parse(
                PushJson.text(ControlApi.objectOf(HttpListener.bodyOf(exchange)).path("url")));
        if (url == null || !exchange.getRequestMethod().equals("PUT")) {
            throw new IllegalArgumentException("expected a PUT with the webhook's url");
        }
        return url;
    }

    void set(URI url) {
        if (HttpUrl.parse(url.toString()) == null || !Loopback.isTargetOf(url)) {
            throw new IllegalArgumentException("the webhook must be on loopback");
        }
        this.url = url;
    }

    @Nullable
    URI url() {
        return url;
    }

    URI required() {
        URI current = url;
        if (current == null) {
            throw new IllegalStateException("no webhook is set");
        }
        return current;
    }
}
