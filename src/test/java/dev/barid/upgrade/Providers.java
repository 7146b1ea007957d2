package dev.barid.upgrade;

import dev.barid.testing.Api;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The simulator, by its documented control API alone. */
record Providers(Api control) {
    static Providers at(URI url) {
        return new Providers(new Api(url, ""));
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    JsonNode ask(String method, String path, String body) {
        Api.Answer answer = control.unchecked(method, "/simulator/" + path, body.replace('\'', '"'));
        if (answer.status() >= 300) {
            throw new AssertionError(path + ": " + answer.text());
        }
        return answer.json();
    }

    void faults(String provider, String faults) {
        ask("PUT", provider + "/faults", faults);
    }

    void scan(String number, String stage) {
        ask("POST", "17track/scans", "{'number': '%s', 'stage': '%s'}".formatted(number, stage));
    }

    List<JsonNode> calls(String provider) {
        return ask("GET", provider + "/calls", "").path("calls").valueStream().toList();
    }

    JsonNode callWith(String provider, String text) {
        return calls(provider).stream()
                .filter(call -> call.path("text").asString().strip().equals(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError(provider + " has had no call with " + text));
    }

    /** Every message that a provider took, as {@code address: text}. */
    List<String> sent() {
        return Stream.of("twilio", "vonage", "smtp", "fcm")
                .flatMap(provider -> calls(provider).stream())
                .filter(call -> call.path("accepted").asBoolean())
                .map(call -> call.path("to").asString() + ": "
                        + call.path("text").asString().strip())
                .toList();
    }

    /** Every tracking number that was paid for, as often as it was. */
    List<String> registered() {
        return Stream.of("17track", "aftership")
                .flatMap(provider -> calls(provider).stream())
                .flatMap(call -> call.path("registered").valueStream())
                .map(JsonNode::asString)
                .toList();
    }
}
