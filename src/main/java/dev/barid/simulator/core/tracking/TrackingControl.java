package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import tools.jackson.databind.JsonNode;

/** The control requests of a {@link TrackingSimulator}. Bad input throws {@link IllegalArgumentException}. */
final class TrackingControl {
    private static final String REQUESTS = "GET calls, GET faults, PUT faults, PUT webhook, PUT allowance, "
            + "POST scans, PUT estimate, POST expire, POST receipts/release and POST reset";

    private TrackingControl() {}

    static SimulatedReply answer(TrackingSimulator tracker, ControlRequest request, Instant now) {
        switch (request.action()) {
            case "GET calls" -> {
                return SimulatedReply.json(200, Map.of("calls", tracker.calls()));
            }
            case "PUT webhook" -> tracker.postEventsTo(request.webhookUrl());
            case "PUT allowance" -> tracker.setAllowance(leftIn(bodyOf(request, "left")));
            case "POST scans" -> {
                JsonNode scan = bodyOf(request, "number", "stage", "at");
                tracker.scan(numberIn(scan), stageIn(scan), scan.hasNonNull("at") ? timeIn(scan) : now);
            }
            case "PUT estimate" -> {
                JsonNode days = bodyOf(request, "number", "from", "to");
                tracker.estimate(numberIn(days), dayIn(days, days.has("from") ? "from" : "to"), dayIn(days, "to"));
            }
            case "POST expire" -> tracker.expire(numberIn(bodyOf(request, "number")));
            case "POST receipts/release" -> tracker.releaseHeldPushes();
            default -> {
                return ControlApi.error(404, "a tracking provider offers " + REQUESTS);
            }
        }
        return SimulatedReply.NO_CONTENT;
    }

    private static JsonNode bodyOf(ControlRequest request, String... keys) {
        JsonNode body = request.json();
        boolean known = Set.of(keys).containsAll(body.propertyNames());
        Validate.isTrue(known, "unknown key; the keys are %s", String.join(", ", keys));
        return body;
    }

    private static int leftIn(JsonNode body) {
        Validate.isTrue(body.path("left").isInt(), "left: expected a whole number below 2^31");
        return body.path("left").asInt();
    }

    private static String numberIn(JsonNode body) {
        Validate.isTrue(body.path("number").isString(), "number: expected a string");
        return body.path("number").asString();
    }

    private static Stage stageIn(JsonNode scan) {
        String name = scan.path("stage").stringValue("");
        return Stream.of(Stage.values())
                .filter(stage -> stage.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("stage: expected one of "
                        + List.of(Stage.values()).toString().toLowerCase(Locale.ROOT)));
    }

    private static Instant timeIn(JsonNode scan) {
        try {
            return OffsetDateTime.parse(scan.path("at").stringValue("")).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("at: expected a time such as 2026-03-05T16:41:09Z", e);
        }
    }

    private static LocalDate dayIn(JsonNode body, String key) {
        try {
            return LocalDate.parse(body.path(key).stringValue(""));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(key + ": expected a date such as 2026-03-05", e);
        }
    }
}
