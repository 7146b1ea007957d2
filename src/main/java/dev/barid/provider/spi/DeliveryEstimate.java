package dev.barid.provider.spi;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first and the last day on which a parcel is expected. They are days at its destination, and belong to no zone. */
public record DeliveryEstimate(
        @JsonProperty("from") LocalDate from,
        @JsonProperty("to") LocalDate to) {
    /** From the earliest to the latest of the days, or null if there is none. */
    public static @Nullable DeliveryEstimate spanning(List<LocalDate> days) {
        return days.isEmpty() ? null : new DeliveryEstimate(Collections.min(days), Collections.max(days));
    }
}
