package dev.barid.simulator.core.message;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@link MessageSimulator#receiveText} in the control API. */
public final class IncomingSmsControl {
    private static final List<String> KEYS = List.of("webhook", "from", "to", "text");
    private static final ThreadFactory THREADS = new DaemonThreads("text");

    private IncomingSmsControl() {}

    /** Waits for the webhook on a thread of its own, as the listener's few threads also serve the providers. */
    public static void serve(MessageSimulator provider, HttpExchange exchange) throws IOException {
        String body = HttpListener.bodyOf(exchange);
        THREADS.newThread(() -> answer(provider, body).writeTo(exchange)).start();
    }

    private static SimulatedReply answer(MessageSimulator provider, String body) {
        try {
            JsonNode text = read(body);
            int status = provider.receiveText(
                    URI.create(text.get("webhook").asString()),
                    text.get("from").asString(),
                    text.get("to").asString(),
                    text.get("text").asString());
            return SimulatedReply.json(
                    200, JsonNodeFactory.instance.objectNode().put("status", status));
        } catch (IllegalArgumentException | UnsupportedOperationException e) {
            return ControlApi.error(400, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return ControlApi.error(502, String.valueOf(e.getMessage()));
        }
    }

    private static JsonNode read(String body) {
        JsonNode text = ControlApi.objectOf(body);
        if (text.size() != KEYS.size()
                || !KEYS.stream().allMatch(key -> text.path(key).isString())) {
            throw new IllegalArgumentException("expected exactly these strings: " + String.join(", ", KEYS));
        }
        return text;
    }
}
