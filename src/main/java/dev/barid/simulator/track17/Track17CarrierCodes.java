package dev.barid.simulator.track17;

import dev.barid.simulator.core.tracking.SimulatedCarrier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

final class Track17CarrierCodes {
    private Track17CarrierCodes() {}

    static int of(SimulatedCarrier carrier) {
        return switch (carrier) {
            case USPS -> 21051;
            case UPS -> 100002;
            case FEDEX -> 100003;
            case DHL_EXPRESS -> 100001;
            case DHL_PAKET -> 7041;
            case CHINA_POST -> 3011;
            case ROYAL_MAIL -> 11031;
            case CANADA_POST -> 3041;
            case AUSTRALIA_POST -> 1151;
            case LA_POSTE -> 6051;
            case GLS -> 100005;
            case DPD_GERMANY -> 100007;
            case SF_EXPRESS -> 100012;
            case CAINIAO -> 190271;
            case AMAZON -> 100308;
        };
    }

    static @Nullable SimulatedCarrier find(JsonNode code) {
        return Stream.of(SimulatedCarrier.values())
                .filter(carrier -> code.isInt() && of(carrier) == code.asInt())
                .findFirst()
                .orElse(null);
    }
}
