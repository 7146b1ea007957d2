package dev.barid.provider.aftership;

import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.support.CommonCodes;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of the table of AfterShip's codes. */
record AfterShipCode(ItemRejection rejection, Explanation explanation) {
    private static final Map<String, AfterShipCode> ALL = Map.ofEntries(
            row(
                    "4005",
                    ItemRejection.INVALID_NUMBER,
                    "says that the tracking number is not valid",
                    "Correct the number."),
            row("4007", ItemRejection.INVALID_NUMBER, "got no tracking number", "Correct the number."),
            row(
                    "4017",
                    ItemRejection.INVALID_NUMBER,
                    "says that the tracking number's format is not valid",
                    "Correct the number."),
            row("4010", ItemRejection.INVALID_CARRIER, "does not know that carrier", "Correct the carrier."),
            row(
                    "4012",
                    ItemRejection.CARRIER_NOT_DETECTED,
                    "cannot tell the carrier, or the account has not enabled it",
                    "Name the carrier, or enable it at AfterShip."),
            row(
                    "4009",
                    ItemRejection.DETAILS_REQUIRED,
                    "needs a value that the shipment lacks",
                    "Add the details to the shipment."),
            row(
                    "4011",
                    ItemRejection.DETAILS_REQUIRED,
                    "needs more details for this carrier",
                    "Add the details to the shipment."),
            row("4016", ItemRejection.RESTART_USED, "will not restart this parcel again", null),
            row("4001", ItemRejection.REJECTED, "could not read the request", null),
            row("4004", ItemRejection.REJECTED, "does not know this parcel", null),
            row("4008", ItemRejection.REJECTED, "refused the value of a field", null),
            row("4015", ItemRejection.REJECTED, "says that the parcel's id is not valid", null),
            row("next_page", ItemRejection.REJECTED, "has more parcels of that number than one answer holds", null));

    private static Map.Entry<String, AfterShipCode> row(
            String code, ItemRejection rejection, String text, @Nullable String nextStep) {
        return Map.entry(code, new AfterShipCode(rejection, new Explanation(text, nextStep)));
    }

    static ItemRejection rejectionOf(String code) {
        return Optional.ofNullable(ALL.get(code)).map(AfterShipCode::rejection).orElse(ItemRejection.REJECTED);
    }

    /** AfterShip's other codes repeat the reply's HTTP status. */
    static Optional<Explanation> explain(String code) {
        return Optional.ofNullable(ALL.get(code))
                .map(AfterShipCode::explanation)
                .or(() -> CommonCodes.HTTP.explain(code));
    }
}
