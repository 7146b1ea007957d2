package dev.barid.simulator.aftership;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedTrackingRequest;
import java.io.IOException;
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
    static AfterShipRequest read(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath().replaceFirst("^/tracking/\\d{4}-\\d{2}/", "");
        String[] parts = path.split("/", -1);
        return new AfterShipRequest(
                AfterShipEndpoint.of(exchange.getRequestMethod(), path),
                AfterShipSimulator.API_KEY.equals(exchange.getRequestHeaders().getFirst("as-api-key")),
                parts.length > 1 ? parts[1] : "",
                FormCodec.decode(exchange.getRequestURI().getRawQuery()),
                AnyJson.parse(HttpListener.bodyOf(exchange)));
    }

    @Override
    public String endpoint() {
        return target.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public List<String> numbersAmong(RegisteredParcels parcels) {
        Stream<String> named = switch (target) {
            case CREATE -> Stream.of(AnyJson.text(body.path("tracking_number")));
            case LIST -> Stream.of(query.getOrDefault("tracking_numbers", "").split(",", -1));
            case GET, DELETE, RETRACK ->
                Stream.ofNullable(AfterShipIds.find(id, parcels)).map(parcel -> parcel.number);
            case UNKNOWN -> Stream.empty();
        };
        return named.filter(number -> !number.isEmpty()).toList();
    }
}
