package dev.barid.simulator.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.faults.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP response that is decided when its call arrives, and may be written later from any thread. */
public record SimulatedReply(int status, Map<String, String> headers, String body) {
    /** The status that is recorded for a call that got no answer. */
    public static final int NO_STATUS = 0;

    public static final SimulatedReply NO_CONTENT = new SimulatedReply(204, Map.of(), "");

    /** The body is a JSON tree, or maps, lists and records. */
    public static SimulatedReply json(int status, Object body) {
        return new SimulatedReply(
                status,
                Map.of("Content-Type", "application/json; charset=utf-8"),
                JsonMapper.shared().writeValueAsString(body));
    }

    /** The page of a proxy in front of the provider, which knows nothing of the provider's error format. */
    public static SimulatedReply gatewayPage(int status) {
        String title = status
                + switch (status) {
                    case 502 -> " Bad Gateway";
                    case 504 -> " Gateway Timeout";
                    default -> " Server Error";
                };
        return new SimulatedReply(
                status, Map.of("Content-Type", "text/html"), "<html><body><h1>" + title + "</h1></body></html>");
    }

    public SimulatedReply withHeader(String name, String value) {
        var all = new HashMap<>(headers);
        all.put(name, value);
        return new SimulatedReply(status, all, body);
    }

    public SimulatedReply withRetryAfterOf(Faults faults) {
        String retryAfter = faults.retryAfter();
        return retryAfter != null && (status == 429 || status == 503) ? withHeader("Retry-After", retryAfter) : this;
    }

    /** A throttled call is answered at once. */
    public Duration latencyUnder(Faults faults) {
        return status == 429 ? Duration.ZERO : faults.latency();
    }

    public void writeTo(HttpExchange exchange) {
        byte[] bytes = body.getBytes(UTF_8);
        try (exchange) {
            headers.forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            if (bytes.length > 0) {
                exchange.getResponseBody().write(bytes);
            }
        } catch (IOException ignored) {
            // The caller has timed out, which is what a slow reply is meant to cause.
        }
    }
}
