package dev.barid.simulator.aftership;

import dev.barid.simulator.core.tracking.SimulatedCarrier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class AfterShipSlugs {
    private AfterShipSlugs() {}

    static String of(SimulatedCarrier carrier) {
        return switch (carrier) {
            case USPS -> "usps";
            case UPS -> "ups";
            case FEDEX -> "fedex";
            case DHL_EXPRESS -> "dhl";
            case DHL_PAKET -> "dhl-germany";
            case CHINA_POST -> "china-post";
            case ROYAL_MAIL -> "royal-mail";
            case CANADA_POST -> "canada-post";
            case AUSTRALIA_POST -> "australia-post";
            case LA_POSTE -> "la-poste-colissimo";
            case GLS -> "gls";
            case DPD_GERMANY -> "dpd-de";
            case SF_EXPRESS -> "sf-express";
            case CAINIAO -> "cainiao";
            case AMAZON -> "amazon";
        };
    }

    static @Nullable SimulatedCarrier find(String slug) {
        return Stream.of(SimulatedCarrier.values())
                .filter(carrier -> of(carrier).equals(slug))
                .findFirst()
                .orElse(null);
    }
}
