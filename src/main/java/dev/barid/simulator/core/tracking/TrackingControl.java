package dev.barid.simulator.core.tracking;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookSetting;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The control requests of a {@link TrackingSimulator}. Bad input throws {@link IllegalArgumentException}. */
final class TrackingControl {
    private TrackingControl() {}

    static SimulatedReply answer(TrackingSimulator tracker, String request, HttpExchange exchange, Clock clock)
            throws IOException {
        switch (request) {
            case "GET calls" -> {
                return calls(tracker);
            }
            case "PUT webhook" -> tracker.postEventsTo(WebhookSetting.urlIn(exchange));
            case "PUT allowance" -> tracker.setAllowance(leftIn(bodyOf(exchange, "left")));
            case "POST scans" -> {
                JsonNode scan = bodyOf(exchange, "number", "stage", "at");
                tracker.scan(numberIn(scan), stageIn(scan), scan.hasNonNull("at") ? timeIn(scan) : clock.instant());
            }
            case "POST expire" -> tracker.expire(numberIn(bodyOf(exchange, "number")));
            case "POST receipts/release" -> tracker.releaseHeldPushes();
            default -> {
                return ControlApi.error(
                        404,
                        "a tracking provider offers GET calls, GET faults, PUT faults, PUT webhook, "
                                + "PUT allowance, POST scans, POST expire, POST receipts/release and POST reset");
            }
        }
        return SimulatedReply.NO_CONTENT;
    }

    private static SimulatedReply calls(TrackingSimulator tracker) {
        ObjectNode json = AnyJson.object();
        ArrayNode calls = json.putArray("calls");
        for (TrackingCall call : tracker.calls()) {
            ObjectNode entry = calls.addObject()
                    .put("at", call.at().toString())
                    .put("endpoint", call.endpoint())
                    .put("status", call.status());
            call.numbers().forEach(entry.putArray("numbers")::add);
            call.registered().forEach(entry.putArray("registered")::add);
        }
        return SimulatedReply.json(200, json);
    }

    private static JsonNode bodyOf(HttpExchange exchange, String... keys) throws IOException {
        JsonNode body = AnyJson.requireObject(HttpListener.bodyOf(exchange));
        if (!Set.of(keys).containsAll(body.propertyNames())) {
            throw new IllegalArgumentException("unknown key; the keys are " + String.join(", ", keys));
        }
        return body;
    }

    private static int leftIn(JsonNode body) {
        if (!body.path("left").isInt()) {
            throw new IllegalArgumentException("left: expected a whole number below 2^31");
        }
        return body.path("left").asInt();
    }

    private static String numberIn(JsonNode body) {
        if (!body.path("number").isString()) {
            throw new IllegalArgumentException("number: expected a string");
        }
        return body.path("number").asString();
    }

    private static Stage stageIn(JsonNode scan) {
        String name = AnyJson.text(scan.path("stage"));
        return Stream.of(Stage.values())
                .filter(stage -> stage.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("stage: expected one of "
                        + List.of(Stage.values()).toString().toLowerCase(Locale.ROOT)));
    }

    private static Instant timeIn(JsonNode scan) {
        try {
            return OffsetDateTime.parse(AnyJson.text(scan.path("at"))).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("at: expected a time such as 2026-03-05T16:41:09Z", e);
        }
    }
}
