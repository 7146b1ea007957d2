package dev.barid.provider.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.util.Optional;

/** A provider's call to the hub, untouched, as signatures are over exact bytes. */
public final class WebhookRequest {
    private final String query;
    private final HttpHeaders headers;
    private final byte[] body;

    public WebhookRequest(String query, HttpHeaders headers, byte[] body) {
        this.query = query;
        this.headers = headers;
        this.body = body;
    }

    /** The raw query, or an empty string. */
    public String query() {
        return query;
    }

    public HttpHeaders headers() {
        return headers;
    }

    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    public byte[] body() {
        return body;
    }

    public String text() {
        return new String(body, UTF_8);
    }
}
