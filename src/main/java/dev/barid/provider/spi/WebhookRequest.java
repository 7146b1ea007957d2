package dev.barid.provider.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.util.Optional;

/**
 * A provider's call to the hub, untouched, as signatures are over exact bytes.
 *
 * @param query the raw query, or an empty string
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared, and a copy of the body would be wasted.
public record WebhookRequest(String query, HttpHeaders headers, byte[] body) {
    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    public String text() {
        return new String(body, UTF_8);
    }

    @Override
    public String toString() {
        return "WebhookRequest";
    }
}
