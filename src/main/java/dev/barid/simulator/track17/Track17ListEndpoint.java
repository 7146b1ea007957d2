package dev.barid.simulator.track17;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code /gettracklist}. A filter that the simulator lacks is refused, as ignoring it would mislead. */
final class Track17ListEndpoint {
    private static final int PAGE_SIZE = 40;
    private static final int MAX_NUMBERS = 200;

    private Track17ListEndpoint() {}

    static SimulatedReply serve(Track17Request request, RegisteredParcels parcels) {
        JsonNode filters = request.body();
        List<String> numbers = request.numbers();
        if (numbers.size() > MAX_NUMBERS) {
            return Track17Error.TOO_MANY_RECORDS.reply(200);
        }
        Stream<SimulatedParcel> candidates = numbers.isEmpty()
                ? parcels.bySerial().values().stream()
                : numbers.stream()
                        .flatMap(number -> parcels.withNumber(number).stream())
                        .distinct();
        try {
            Validate.isTrue(filters.isObject());
            Stream<Track17ListRow> rows = candidates.map(Track17ListRow::new);
            for (Map.Entry<String, JsonNode> filter : filters.properties()) {
                if (Track17Request.hasValue(filters, filter.getKey())) {
                    rows = rows.filter(conditionOf(filter.getKey(), filter.getValue()));
                }
            }
            Comparator<Track17ListRow> order = orderOf(filters.path("order_by").stringValue(""));
            return page(
                    rows.sorted(order).toList(),
                    Math.max(1, filters.path("page_no").intValue(1)));
        } catch (IllegalArgumentException e) {
            return Track17Error.DATA_INVALID.reply(200);
        }
    }

    private static Predicate<Track17ListRow> conditionOf(String filter, JsonNode value) {
        String text = value.stringValue("");
        boolean numeric = filter.equals("carrier") || filter.equals("page_no");
        Validate.isTrue(numeric ? value.isInt() && value.asInt() > 0 : value.isString());
        return switch (filter) {
            case "number", "order_by", "page_no" -> row -> true;
            case "carrier" -> row -> Track17CarrierCodes.of(row.parcel().carrier) == value.asInt();
            case "package_status" -> row -> row.packageStatus().equals(text);
            case "tracking_status" -> {
                Validate.isTrue(Set.of("Tracking", "Stopped").contains(text));
                yield row -> row.trackingStatus().equals(text);
            }
            case "push_status" -> {
                Validate.isTrue(Set.of("NotPushed", "Success", "Failure").contains(text));
                yield row -> row.pushStatus().equals(text);
            }
            default -> throw new IllegalArgumentException("unknown filter");
        };
    }

    private static Comparator<Track17ListRow> orderOf(String name) {
        Function<Track17ListRow, Optional<Instant>> time = switch (name) {
            case "", "RegisterTimeAsc", "RegisterTimeDesc" -> Track17ListRow::registerTime;
            case "PushTimeAsc", "PushTimeDesc" -> Track17ListRow::pushTime;
            case "TrackTimeAsc", "TrackTimeDesc" -> Track17ListRow::trackTime;
            default -> throw new IllegalArgumentException("unknown order");
        };
        Comparator<Track17ListRow> ascending = Comparator.comparing(
                        (Track17ListRow row) -> time.apply(row).orElse(Instant.MIN))
                .thenComparingLong(row -> row.parcel().serial);
        return name.endsWith("Desc") ? ascending.reversed() : ascending;
    }

    private static SimulatedReply page(List<Track17ListRow> rows, int pageNumber) {
        ObjectNode json = AnyJson.object().put("code", 0);
        json.putObject("page")
                .put("data_total", rows.size())
                .put("page_total", (rows.size() + PAGE_SIZE - 1) / PAGE_SIZE)
                .put("page_no", pageNumber)
                .put("page_size", PAGE_SIZE);
        json.putObject("data")
                .putArray("accepted")
                .addAll(rows.stream()
                        .skip((pageNumber - 1L) * PAGE_SIZE)
                        .limit(PAGE_SIZE)
                        .map(Track17ListRow::toJson)
                        .toList());
        return SimulatedReply.json(200, json);
    }
}
