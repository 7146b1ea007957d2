package dev.barid.catalog;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/**
 * What a tenant's customers are told of their parcels.
 *
 * @param notifications the type that each status sends
 * @param newsWindow for how long after its scan a status that the hub finds on first sight is still news
 */
public record ShipmentRules(Map<ShipmentStatus, String> notifications, Duration newsWindow) {

    public static final String KEY = "shipment_notifications";

    public static ShipmentRules read(Field tenant) {
        var types = new EnumMap<ShipmentStatus, String>(ShipmentStatus.class);
        for (Field entry : tenant.at(KEY).entries()) {
            entry.parseName(Parsers.oneOf(ShipmentStatus.class))
                    .ifPresent(status ->
                            entry.required().optional(Parsers::name).ifPresent(type -> types.put(status, type)));
        }
        return new ShipmentRules(
                types, tenant.at("shipment_news_window").orElse(Duration.ofDays(2), Parsers.durationUpTo("30d")));
    }
}
