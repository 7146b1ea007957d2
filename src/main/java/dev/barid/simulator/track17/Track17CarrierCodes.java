package dev.barid.simulator.track17;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.barid.simulator.core.tracking.SimulatedCarrier;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** 17TRACK's code for each carrier. */
final class Track17CarrierCodes {
    private static final Map<SimulatedCarrier, Integer> CODES = Map.ofEntries(
            entry(SimulatedCarrier.USPS, 21051),
            entry(SimulatedCarrier.UPS, 100002),
            entry(SimulatedCarrier.FEDEX, 100003),
            entry(SimulatedCarrier.DHL_EXPRESS, 100001),
            entry(SimulatedCarrier.DHL_PAKET, 7041),
            entry(SimulatedCarrier.CHINA_POST, 3011),
            entry(SimulatedCarrier.ROYAL_MAIL, 11031),
            entry(SimulatedCarrier.CANADA_POST, 3041),
            entry(SimulatedCarrier.AUSTRALIA_POST, 1151),
            entry(SimulatedCarrier.LA_POSTE, 6051),
            entry(SimulatedCarrier.GLS, 100005),
            entry(SimulatedCarrier.DPD_GERMANY, 100007),
            entry(SimulatedCarrier.SF_EXPRESS, 100012),
            entry(SimulatedCarrier.CAINIAO, 190271),
            entry(SimulatedCarrier.AMAZON, 100308));

    private Track17CarrierCodes() {}

    static int of(SimulatedCarrier carrier) {
        return requireNonNull(CODES.get(carrier));
    }

    static @Nullable SimulatedCarrier find(JsonNode code) {
        return CODES.keySet().stream()
                .filter(carrier -> code.isInt() && of(carrier) == code.asInt())
                .findFirst()
                .orElse(null);
    }
}
