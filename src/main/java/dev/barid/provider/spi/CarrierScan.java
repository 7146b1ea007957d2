package dev.barid.provider.spi;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event of a parcel's journey, as a carrier reported it.
 *
 * @param carrier the provider's code for the carrier of this leg
 * @param at null unless both the time and its offset are known
 * @param localTime as the carrier gave it: a date, or an ISO date and time with or without an offset
 */
public record CarrierScan(
        @JsonProperty("carrier") @Nullable String carrier,
        @JsonProperty("at") @Nullable Instant at,
        @JsonProperty("local_time") @Nullable String localTime,
        @JsonProperty("status") @Nullable ShipmentStatus status,
        @JsonProperty("sub_status") @Nullable String subStatus,
        @JsonProperty("description") String description,
        @JsonProperty("location") @Nullable String location) {

    @Override
    public String toString() {
        return "CarrierScan[" + subStatus + "]";
    }
}
