package dev.barid.simulator;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@link SimulatedProvider} over HTTP, for a simulator that runs in a process of its own. */
final class ControlApi implements HttpHandler {
    static final String PATH = "/simulator/";

    private final Map<String, SimulatedProvider> providers;
    private final Map<String, SimulatedTracking> trackers;
    private final Clock clock;

    ControlApi(
            Map<String, SimulatedProvider> providersByName,
            Map<String, SimulatedTracking> trackersByName,
            Clock clock) {
        this.clock = clock;
        this.trackers = new TreeMap<>(trackersByName);
        this.providers = new TreeMap<>(providersByName);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String[] path =
                exchange.getRequestURI().getPath().substring(PATH.length()).split("/", 2);
        SimulatedProvider provider = providers.get(path[0]);
        SimulatedTracking tracker = trackers.get(path[0]);
        String request = exchange.getRequestMethod() + " " + (path.length == 2 ? path[1] : "");
        try {
            if (tracker != null) {
                TrackingControl.answer(tracker, request, exchange, clock).writeTo(exchange);
            } else if (provider == null) {
                error(
                                404,
                                "no such provider; the providers are " + String.join(", ", providers.keySet()) + ", "
                                        + String.join(", ", trackers.keySet()))
                        .writeTo(exchange);
            } else if (request.equals("POST texts")) {
                TextControl.serve(provider, exchange);
            } else {
                answer(provider, request, exchange).writeTo(exchange);
            }
        } catch (IllegalArgumentException e) {
            error(400, String.valueOf(e.getMessage())).writeTo(exchange);
        }
    }

    private static HttpReply answer(SimulatedProvider provider, String request, HttpExchange exchange)
            throws IOException {
        return switch (request) {
            case "GET calls" -> calls(provider, exchange.getRequestURI().getRawQuery());
            case "GET faults" -> HttpReply.json(200, FaultsJson.write(provider.faults()));
            case "PUT faults" -> putFaults(exchange, provider::setFaults);
            case "POST receipts/release" -> {
                provider.releaseHeldReceipts();
                yield HttpReply.NO_CONTENT;
            }
            case "POST reset" -> {
                provider.reset();
                yield HttpReply.NO_CONTENT;
            }
            default ->
                error(
                        404,
                        "a provider offers GET calls, GET faults, PUT faults, POST receipts/release, POST texts and POST reset");
        };
    }

    static HttpReply putFaults(HttpExchange exchange, Consumer<Faults> setter) throws IOException {
        Faults faults = FaultsJson.read(HttpListener.bodyOf(exchange));
        setter.accept(faults);
        return HttpReply.json(200, FaultsJson.write(faults));
    }

    private static HttpReply calls(SimulatedProvider provider, @Nullable String rawQuery) {
        // A plus typed into the URL belongs to a phone number or an address, and is never a space.
        Map<String, String> query = Form.decode(rawQuery == null ? null : rawQuery.replace("+", "%2B"));
        String to = query.remove("to");
        if (!query.isEmpty()) {
            throw new IllegalArgumentException("unknown filter " + query.keySet() + "; the only filter is to");
        }
        List<Call> calls = to == null ? provider.calls() : provider.callsTo(to);
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putArray("calls").addAll(calls.stream().map(ControlApi::toJson).toList());
        return HttpReply.json(200, json);
    }

    private static ObjectNode toJson(Call call) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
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

    static JsonNode objectOf(String body) {
        try {
            JsonNode json = JsonMapper.shared().readTree(body);
            if (!json.isObject()) {
                throw new IllegalArgumentException("expected a JSON object");
            }
            return json;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the body is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    static HttpReply error(int status, String reason) {
        return HttpReply.json(status, JsonNodeFactory.instance.objectNode().put("error", reason));
    }
}
