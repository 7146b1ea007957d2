package dev.barid.simulator.core.message;

import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.SimulatedReply;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Validate;
import tools.jackson.databind.JsonNode;

final class MessageControl {
    private static final String REQUESTS =
            "GET calls, GET faults, PUT faults, POST receipts/release, POST texts and POST reset";
    private static final List<String> TEXT_KEYS = List.of("webhook", "from", "to", "text");

    private MessageControl() {}

    static SimulatedReply answer(MessageSimulator provider, ControlRequest request) {
        return switch (request.action()) {
            case "GET calls" -> calls(provider, request.rawQuery());
            case "POST receipts/release" -> {
                provider.releaseHeldReceipts();
                yield SimulatedReply.NO_CONTENT;
            }
            case "POST texts" -> receiveText(provider, request.json());
            default -> ControlApi.error(404, "a provider offers " + REQUESTS);
        };
    }

    private static SimulatedReply calls(MessageSimulator provider, String rawQuery) {
        // A plus typed into the URL belongs to a phone number or an address, and is never a space.
        Map<String, String> query = FormCodec.decode(rawQuery.replace("+", "%2B"));
        String to = query.remove("to");
        Validate.isTrue(query.isEmpty(), "unknown filter %s; the only filter is to", query.keySet());
        return SimulatedReply.json(200, Map.of("calls", to == null ? provider.calls() : provider.callsTo(to)));
    }

    private static SimulatedReply receiveText(MessageSimulator provider, JsonNode text) {
        boolean complete = text.size() == TEXT_KEYS.size()
                && TEXT_KEYS.stream().allMatch(key -> text.path(key).isString());
        Validate.isTrue(complete, "expected exactly these strings: %s", String.join(", ", TEXT_KEYS));
        int status = provider.receiveText(
                URI.create(text.get("webhook").asString()),
                text.get("from").asString(),
                text.get("to").asString(),
                text.get("text").asString());
        return SimulatedReply.json(200, Map.of("status", status));
    }
}
