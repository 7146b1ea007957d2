package dev.barid.simulator.core.message;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The control requests of a {@link MessageSimulator}. */
final class MessageControl {
    private static final String REQUESTS =
            "GET calls, GET faults, PUT faults, POST receipts/release, POST texts and POST reset";
    private static final List<String> TEXT_KEYS = List.of("webhook", "from", "to", "text");
    private static final ThreadFactory THREADS = new DaemonThreads("text");

    private MessageControl() {}

    static void serve(MessageSimulator provider, String request, HttpExchange exchange) throws IOException {
        switch (request) {
            case "GET calls" ->
                calls(provider, exchange.getRequestURI().getRawQuery()).writeTo(exchange);
            case "POST receipts/release" -> {
                provider.releaseHeldReceipts();
                SimulatedReply.NO_CONTENT.writeTo(exchange);
            }
            case "POST texts" -> {
                String body = HttpListener.bodyOf(exchange);
                // A thread of its own waits for the webhook, as the listener's few threads also serve the providers.
                THREADS.newThread(() -> receiveText(provider, body).writeTo(exchange))
                        .start();
            }
            default -> ControlApi.error(404, "a provider offers " + REQUESTS).writeTo(exchange);
        }
    }

    private static SimulatedReply calls(MessageSimulator provider, @Nullable String rawQuery) {
        // A plus typed into the URL belongs to a phone number or an address, and is never a space.
        Map<String, String> query = FormCodec.decode(rawQuery == null ? null : rawQuery.replace("+", "%2B"));
        String to = query.remove("to");
        if (!query.isEmpty()) {
            throw new IllegalArgumentException("unknown filter " + query.keySet() + "; the only filter is to");
        }
        List<MessageCall> calls = to == null ? provider.calls() : provider.callsTo(to);
        ObjectNode json = AnyJson.object();
        json.putArray("calls").addAll(calls.stream().map(MessageControl::toJson).toList());
        return SimulatedReply.json(200, json);
    }

    private static ObjectNode toJson(MessageCall call) {
        ObjectNode json = AnyJson.object()
                .put("at", call.at().toString())
                .put("from", call.from())
                .put("to", call.to())
                .put("subject", call.subject())
                .put("text", call.text())
                .put("html", call.html())
                .put("status", call.status())
                .put("accepted", call.accepted())
                .put("message_id", call.messageId());
        call.fields().forEach(json.putObject("fields")::put);
        return json;
    }

    private static SimulatedReply receiveText(MessageSimulator provider, String body) {
        try {
            JsonNode text = readText(body);
            int status = provider.receiveText(
                    URI.create(text.get("webhook").asString()),
                    text.get("from").asString(),
                    text.get("to").asString(),
                    text.get("text").asString());
            return SimulatedReply.json(200, AnyJson.object().put("status", status));
        } catch (IllegalArgumentException | UnsupportedOperationException e) {
            return ControlApi.error(400, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return ControlApi.error(502, String.valueOf(e.getMessage()));
        }
    }

    private static JsonNode readText(String body) {
        JsonNode text = AnyJson.requireObject(body);
        if (text.size() != TEXT_KEYS.size()
                || !TEXT_KEYS.stream().allMatch(key -> text.path(key).isString())) {
            throw new IllegalArgumentException("expected exactly these strings: " + String.join(", ", TEXT_KEYS));
        }
        return text;
    }
}
