package dev.barid.simulator.aftership;

import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A request to any of AfterShip's endpoints.
 *
 * @param id empty when the path has none
 * @param body a missing node when it is not JSON
 */
record AfterShipRequest(
        AfterShipEndpoint target, boolean hasRightKey, String id, Map<String, String> query, JsonNode body)
        implements SimulatedTrackingRequest {
    @Override
    public String endpoint() {
        return target.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public List<String> numbersAmong(RegisteredParcels parcels) {
        Stream<String> named = switch (target) {
            case CREATE -> Stream.of(body.path("tracking_number").stringValue(""));
            case LIST -> Stream.of(query.getOrDefault("tracking_numbers", "").split(",", -1));
            case GET, DELETE, RETRACK ->
                Stream.ofNullable(AfterShipIds.find(id, parcels)).map(parcel -> parcel.number);
            case UNKNOWN -> Stream.empty();
        };
        return named.filter(number -> !number.isEmpty()).toList();
    }
}
