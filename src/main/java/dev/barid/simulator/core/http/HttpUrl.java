package dev.barid.simulator.core.http;

import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** Parses the HTTP URLs that a provider could call. */
public final class HttpUrl {
    private static final int HIGHEST_PORT = 65_535;

    private HttpUrl() {}

    /** Null if the text is no such URL. {@link URI} finds no host in a name with an underscore, nor does Twilio. */
    public static @Nullable URI parse(String text) {
        try {
            var url = new URI(text);
            boolean http = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            return http && url.getHost() != null && url.getPort() <= HIGHEST_PORT ? url : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }
}
