package dev.barid.simulator.aftership;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.barid.simulator.core.tracking.SimulatedCarrier;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** AfterShip's slug for each carrier. */
final class AfterShipSlugs {
    private static final Map<SimulatedCarrier, String> SLUGS = Map.ofEntries(
            entry(SimulatedCarrier.USPS, "usps"),
            entry(SimulatedCarrier.UPS, "ups"),
            entry(SimulatedCarrier.FEDEX, "fedex"),
            entry(SimulatedCarrier.DHL_EXPRESS, "dhl"),
            entry(SimulatedCarrier.DHL_PAKET, "dhl-germany"),
            entry(SimulatedCarrier.CHINA_POST, "china-post"),
            entry(SimulatedCarrier.ROYAL_MAIL, "royal-mail"),
            entry(SimulatedCarrier.CANADA_POST, "canada-post"),
            entry(SimulatedCarrier.AUSTRALIA_POST, "australia-post"),
            entry(SimulatedCarrier.LA_POSTE, "la-poste-colissimo"),
            entry(SimulatedCarrier.GLS, "gls"),
            entry(SimulatedCarrier.DPD_GERMANY, "dpd-de"),
            entry(SimulatedCarrier.SF_EXPRESS, "sf-express"),
            entry(SimulatedCarrier.CAINIAO, "cainiao"),
            entry(SimulatedCarrier.AMAZON, "amazon"));

    private AfterShipSlugs() {}

    static String of(SimulatedCarrier carrier) {
        return requireNonNull(SLUGS.get(carrier));
    }

    static @Nullable SimulatedCarrier find(String slug) {
        return SLUGS.keySet().stream()
                .filter(carrier -> of(carrier).equals(slug))
                .findFirst()
                .orElse(null);
    }
}
