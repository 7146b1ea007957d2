package dev.barid.provider.spi;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that a provider knew of a parcel at one time.
 *
 * @param asOf when the provider last heard from a carrier
 * @param status the provider's overall status, which can disagree with the newest scan; null if the hub does not know
 *     {@code providerStatus}
 * @param scans grouped by carrier, oldest first
 * @param postalCode null unless the hub registered the number with one
 */
public record TrackingSnapshot(
        @JsonProperty("as_of") @Nullable Instant asOf,
        @JsonProperty("status") @Nullable ShipmentStatus status,
        @JsonProperty("provider_status") String providerStatus,
        @JsonProperty("sub_status") @Nullable String subStatus,
        @JsonProperty("scans") List<CarrierScan> scans,
        @JsonProperty("postal_code") @Nullable PostalCode postalCode,
        @JsonProperty("estimate") @Nullable DeliveryEstimate estimate) {

    /** @param parcel the parcel that the code was sent for */
    public record PostalCode(
            @JsonProperty("parcel") UUID parcel,
            @JsonProperty("code") String code) {
        @Override
        public String toString() {
            return "PostalCode";
        }
    }

    public TrackingSnapshot(
            @Nullable Instant asOf,
            @Nullable ShipmentStatus status,
            String providerStatus,
            @Nullable String subStatus,
            List<CarrierScan> scans) {
        this(asOf, status, providerStatus, subStatus, scans, null, null);
    }

    public TrackingSnapshot with(PostalCode sent) {
        return new TrackingSnapshot(asOf, status, providerStatus, subStatus, scans, sent, estimate);
    }

    public TrackingSnapshot withEstimate(@Nullable DeliveryEstimate expected) {
        return new TrackingSnapshot(asOf, status, providerStatus, subStatus, scans, postalCode, expected);
    }

    @Override
    public String toString() {
        return "TrackingSnapshot[" + providerStatus + "]";
    }
}
