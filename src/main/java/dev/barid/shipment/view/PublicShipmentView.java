package dev.barid.shipment.view;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.Timeline;
import dev.barid.shipment.model.VisibleParcel;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the holder of a tracking link may see. It has no recipient, order or destination.
 *
 * @param scans newest first
 */
public record PublicShipmentView(
        Tenant tenant,
        String trackingNumber,
        @Nullable String carrier,
        ShipmentStatus status,
        @Nullable DeliveryEstimate estimate,
        boolean late,
        boolean abandoned,
        List<CarrierScan> scans) {
    private static final int MOST_SCANS = 100;

    static PublicShipmentView of(Shipment shipment, Timeline timeline, Tenant tenant, Instant now) {
        var visible = new VisibleParcel(shipment.parcel(), shipment);
        var scans = new ArrayList<>(visible.scansOf(timeline));
        Collections.reverse(scans);
        return new PublicShipmentView(
                tenant,
                shipment.parcel().number(),
                visible.carrierTitle(),
                visible.reachedStatus(),
                visible.estimateOn(LocalDate.ofInstant(now, tenant.timeZone())).orElse(null),
                // A parcel that the hub cannot follow may well have arrived.
                visible.isLate(now) && shipment.registration() == Registration.REGISTERED,
                shipment.registration() == Registration.STOPPED && visible.reachedStatus() != ShipmentStatus.DELIVERED,
                scans.stream()
                        .limit(MOST_SCANS)
                        .map(scan -> tenant.shipments().showsScanTexts() ? scan : withoutTexts(scan))
                        .toList());
    }

    /** No filter could find every name, signature and street in every language, so none of a carrier's words are kept. */
    private static CarrierScan withoutTexts(CarrierScan scan) {
        return new CarrierScan(null, scan.at(), scan.localTime(), scan.status(), null, "", null);
    }
}
