package dev.barid.shipment.intake;

import dev.barid.provider.spi.tracking.Destination;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.ShipmentRecipient;
import org.jspecify.annotations.Nullable;

/** One shipment as a request or a file gave it, with the carrier as the provider's code. */
public record Submission(
        String number,
        @Nullable String carrier,
        @Nullable String orderId,
        @Nullable ShipmentRecipient recipient,
        Destination destination,
        @Nullable PromisedDelivery promisedBy) {

    Submission withDestination(Destination other) {
        return new Submission(number, carrier, orderId, recipient, other, promisedBy);
    }
}
