package dev.barid.catalog;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/**
 * Which notifications a tenant's customers get about their parcels.
 *
 * @param notifications the notification type that each status triggers
 * @param firstStatusWindow how old the scan behind a parcel's first known status may be, and still trigger a notification
 */
public record ShipmentRules(Map<ShipmentStatus, String> notifications, Duration firstStatusWindow) {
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
