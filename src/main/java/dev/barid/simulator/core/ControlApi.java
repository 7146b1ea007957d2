package dev.barid.simulator.core;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.IncomingSmsControl;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.core.tracking.TrackingControl;
import dev.barid.simulator.core.tracking.TrackingSimulator;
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

/** {@link MessageSimulator} over HTTP, for a simulator that runs in a process of its own. */
public final class ControlApi implements HttpHandler {
    public static final String PATH = "/simulator/";

    private final Map<String, MessageSimulator> providers;
    private final Map<String, TrackingSimulator> trackers;
    private final Clock clock;

    public ControlApi(
            Map<String, MessageSimulator> providersByName, Map<String, TrackingSimulator> trackersByName, Clock clock) {
        this.clock = clock;
        this.trackers = new TreeMap<>(trackersByName);
        this.providers = new TreeMap<>(providersByName);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String[] path =
                exchange.getRequestURI().getPath().substring(PATH.length()).split("/", 2);
        MessageSimulator provider = providers.get(path[0]);
        TrackingSimulator tracker = trackers.get(path[0]);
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
                IncomingSmsControl.serve(provider, exchange);
            } else {
                answer(provider, request, exchange).writeTo(exchange);
            }
        } catch (IllegalArgumentException e) {
            error(400, String.valueOf(e.getMessage())).writeTo(exchange);
        }
    }

    private static SimulatedReply answer(MessageSimulator provider, String request, HttpExchange exchange)
            throws IOException {
        return switch (request) {
            case "GET calls" -> calls(provider, exchange.getRequestURI().getRawQuery());
            case "GET faults" -> SimulatedReply.json(200, FaultsJson.write(provider.faults()));
            case "PUT faults" -> putFaults(exchange, provider::setFaults);
            case "POST receipts/release" -> {
                provider.releaseHeldReceipts();
                yield SimulatedReply.NO_CONTENT;
            }
            case "POST reset" -> {
                provider.reset();
                yield SimulatedReply.NO_CONTENT;
            }
            default ->
                error(
                        404,
                        "a provider offers GET calls, GET faults, PUT faults, POST receipts/release, POST texts and POST reset");
        };
    }

    public static SimulatedReply putFaults(HttpExchange exchange, Consumer<Faults> setter) throws IOException {
        Faults faults = FaultsJson.read(HttpListener.bodyOf(exchange));
        setter.accept(faults);
        return SimulatedReply.json(200, FaultsJson.write(faults));
    }

    private static SimulatedReply calls(MessageSimulator provider, @Nullable String rawQuery) {
        // A plus typed into the URL belongs to a phone number or an address, and is never a space.
        Map<String, String> query = FormCodec.decode(rawQuery == null ? null : rawQuery.replace("+", "%2B"));
        String to = query.remove("to");
        if (!query.isEmpty()) {
            throw new IllegalArgumentException("unknown filter " + query.keySet() + "; the only filter is to");
        }
        List<MessageCall> calls = to == null ? provider.calls() : provider.callsTo(to);
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putArray("calls").addAll(calls.stream().map(ControlApi::toJson).toList());
        return SimulatedReply.json(200, json);
    }

    private static ObjectNode toJson(MessageCall call) {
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

    public static JsonNode objectOf(String body) {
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

    public static SimulatedReply error(int status, String reason) {
        return SimulatedReply.json(status, JsonNodeFactory.instance.objectNode().put("error", reason));
    }
}
