package dev.barid.simulator.regional;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.SimulatedMessageRequest;
import java.time.Instant;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request to the regional gateway. {@code json} is a missing node if the body was not JSON. */
record RegionalRequest(JsonNode json, @Nullable String idempotencyKey) implements SimulatedMessageRequest {
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    String string(String name) {
        return json.path(name).stringValue("");
    }

    boolean hasWellFormedNumber() {
        return string("msisdn").matches("[1-9]\\d{6,14}");
    }

    boolean isComplete() {
        return !string("sender").isEmpty()
                && !string("text").isEmpty()
                && (!json.has("validity") || json.path("validity").isInt());
    }

    @Override
    public String to() {
        return (hasWellFormedNumber() ? "+" : "") + string("msisdn");
    }

    @Override
    public MessageCall asCall(Instant at, int status, @Nullable String id) {
        var fields = new LinkedHashMap<String, String>();
        json.forEachEntry((name, value) -> fields.put(name, value.asString("")));
        if (idempotencyKey != null) {
            fields.put(IDEMPOTENCY_KEY, idempotencyKey);
        }
        return new MessageCall(at, string("sender"), to(), null, string("text"), null, fields, status, id != null, id);
    }
}
