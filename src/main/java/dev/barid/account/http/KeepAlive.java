package dev.barid.account.http;

import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpVersion;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long a connection may lie idle after a reply. */
final class KeepAlive {
    static final Duration LONGEST = Duration.ofSeconds(30);

    private static final Pattern TIMEOUT = Pattern.compile("(?i)timeout=(\\d{1,6})");

    private KeepAlive() {}

    /** Zero if the connection must be closed. */
    static Duration after(HttpClientResponse response) {
        String connection = response.getHeader(HttpHeaders.CONNECTION);
        boolean closes = connection == null
                ? response.version() == HttpVersion.HTTP_1_0
                : connection.toLowerCase(Locale.ROOT).contains("close");
        if (closes || response.statusCode() < 200) {
            return Duration.ZERO;
        }
        String hint = response.getHeader(HttpHeaders.KEEP_ALIVE);
        if (hint == null) {
            return LONGEST;
        }
        // Half of the server's own timeout, so that no request meets the server's closing on its way.
        Matcher timeout = TIMEOUT.matcher(hint);
        return timeout.find()
                ? Duration.ofMillis(Math.min(500 * Long.parseLong(timeout.group(1)), LONGEST.toMillis()))
                : LONGEST;
    }
}
