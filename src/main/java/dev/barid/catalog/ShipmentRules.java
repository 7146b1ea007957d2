package dev.barid.catalog;

import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a tenant's customers are told and shown about their parcels.
 *
 * @param notifications the notification type that each {@link ShipmentStatus} or {@link ShipmentDelay} triggers, by its name
 * @param firstStatusWindow how old the scan behind a parcel's first known status may be, or a delay, and still trigger a notification
 * @param showsScanTexts whether the tracking page shows carriers' own words and places, which can name a person or a street
 */
public record ShipmentRules(
        Map<String, String> notifications, Duration firstStatusWindow, Duration stuckAfter, boolean showsScanTexts) {
    public static final String KEY = "shipment_notifications";

    private static final List<String> OCCASIONS = Stream.<Enum<?>>concat(
                    Stream.of(ShipmentStatus.values()), Stream.of(ShipmentDelay.values()))
            .map(EnumNames::of)
            .toList();

    public static ShipmentRules read(Field tenant) {
        var types = new TreeMap<String, String>();
        for (Field entry : tenant.at(KEY).entries()) {
            entry.parseName(name -> Parsers.oneOf(OCCASIONS).apply(name.toLowerCase(Locale.ROOT)))
                    .ifPresent(occasion -> entry.required()
                            .optional(Parsers::name)
                            .ifPresent(type -> types.put(occasion.toUpperCase(Locale.ROOT), type)));
        }
        return new ShipmentRules(
                types,
                tenant.at("shipment_news_window").orElse(Duration.ofDays(2), Parsers.durationUpTo("30d")),
                // A week outlasts a holiday weekend, and most waits at customs. Providers give a parcel up after 30
                // days.
                tenant.at("shipment_stuck_after").orElse(Duration.ofDays(7), Parsers.durationUpTo("29d")),
                tenant.at("shipment_page_scan_texts").orElse(false, Parsers::bool));
    }
}
