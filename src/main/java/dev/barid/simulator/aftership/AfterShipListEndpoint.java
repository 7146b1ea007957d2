package dev.barid.simulator.aftership;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code GET /trackings}, newest first. A filter that the simulator lacks is refused, as ignoring it would mislead. */
final class AfterShipListEndpoint {
    private static final Set<String> PARAMETERS = Set.of("tracking_numbers", "slug", "limit", "cursor");
    private static final int MAX_NUMBERS = 50;
    private static final int MAX_PAGE_SIZE = 200;

    private AfterShipListEndpoint() {}

    static SimulatedReply serve(AfterShipRequest request, RegisteredParcels parcels) {
        Map<String, String> query = request.query();
        List<String> numbers = request.numbersAmong(parcels);
        String slugs = query.getOrDefault("slug", "");
        String cursor = query.getOrDefault("cursor", "");
        try {
            int limit = Integer.parseInt(query.getOrDefault("limit", "100"));
            long before = cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor, 16);
            if (!PARAMETERS.containsAll(query.keySet())
                    || numbers.size() > MAX_NUMBERS
                    || limit < 1
                    || limit > MAX_PAGE_SIZE
                    || (numbers.isEmpty() && !slugs.isEmpty())) {
                return AfterShipError.BAD_QUERY.reply();
            }
            return page(numbers.isEmpty() ? parcels.bySerial() : matching(numbers, slugs, parcels), before, limit);
        } catch (NumberFormatException e) {
            return AfterShipError.BAD_QUERY.reply();
        }
    }

    private static NavigableMap<Long, SimulatedParcel> matching(
            List<String> numbers, String slugs, RegisteredParcels parcels) {
        List<String> wanted = List.of(slugs.split(",", -1));
        NavigableMap<Long, SimulatedParcel> found = new TreeMap<>();
        numbers.stream()
                .flatMap(number -> parcels.withNumber(number).stream())
                .filter(parcel -> slugs.isEmpty() || wanted.contains(AfterShipSlugs.of(parcel.carrier)))
                .forEach(parcel -> found.put(parcel.serial, parcel));
        return found;
    }

    private static SimulatedReply page(NavigableMap<Long, SimulatedParcel> found, long before, int limit) {
        ObjectNode data = AnyJson.object();
        ArrayNode trackings = data.putArray("trackings");
        long last = before;
        Map.Entry<Long, SimulatedParcel> next = found.lowerEntry(last);
        while (next != null && trackings.size() < limit) {
            trackings.add(AfterShipTrackingJson.of(next.getValue()));
            last = next.getKey();
            next = found.lowerEntry(last);
        }
        data.putObject("pagination")
                .put("total", found.size())
                .put("next_cursor", next == null ? null : "%016x".formatted(last))
                .put("has_next_page", next != null);
        return AfterShipEnvelope.success(200, data);
    }
}
