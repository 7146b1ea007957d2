package dev.barid.simulator.vonage;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.SimulatedMessageRequest;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A request to send an SMS. {@code json} is a missing node if the body was not JSON, or was not sent as such. */
record VonageRequest(JsonNode json) implements SimulatedMessageRequest {
    /** Anything shorter may be a short code, which has no plus. */
    private static final Pattern LONG_NUMBER = Pattern.compile("[1-9]\\d{8,14}");

    static VonageRequest read(@Nullable String contentType, String body) {
        boolean isJson =
                contentType != null && contentType.split(";", 2)[0].strip().equalsIgnoreCase("application/json");
        return new VonageRequest(isJson ? AnyJson.parse(body) : MissingNode.getInstance());
    }

    /** Empty for a field that is absent or no string. */
    String string(String name) {
        return json.path(name).stringValue("");
    }

    @Override
    public String to() {
        return withPlus(string("to"), VonageForcedNumbers.E164_DIGITS);
    }

    @Override
    public MessageCall asCall(Instant at, int status, @Nullable String id) {
        Map<String, String> fields = AnyJson.flatten(json);
        String from = withPlus(string("from"), LONG_NUMBER);
        return new MessageCall(at, from, to(), null, string("text"), null, fields, status, id != null, id);
    }

    private static String withPlus(String address, Pattern number) {
        return number.matcher(address).matches() ? "+" + address : address;
    }
}
