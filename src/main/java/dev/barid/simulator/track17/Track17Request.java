package dev.barid.simulator.track17;

import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A request to any of 17TRACK's endpoints. {@code body} is a missing node if it was not JSON. */
record Track17Request(String method, String endpoint, boolean hasRightKey, JsonNode body)
        implements SimulatedTrackingRequest {
    static String numberOf(JsonNode record) {
        return record.path("number").stringValue("");
    }

    /** Clients leave a field out by sending a null, a zero or an empty string. */
    static boolean hasValue(JsonNode record, String field) {
        JsonNode value = record.path(field);
        return record.hasNonNull(field)
                && !(value.isInt() && value.asInt() == 0)
                && !(value.isString() && value.asString().isEmpty());
    }

    List<String> numbers() {
        Stream<String> named = body.isArray()
                ? body.valueStream().map(Track17Request::numberOf)
                : Stream.of(numberOf(body).split(",", -1));
        return named.filter(number -> !number.isEmpty()).toList();
    }

    @Override
    public List<String> numbersAmong(RegisteredParcels parcels) {
        return numbers();
    }
}
