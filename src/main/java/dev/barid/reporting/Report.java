package dev.barid.reporting;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.notification.status.DeliveryRates;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The current states of the deliveries that were created in a span of time.
 *
 * @param data a line for each step and group that has deliveries, oldest first
 * @param groups each group's total over the whole span, largest first
 */
public record Report(
        Instant from,
        Instant to,
        ReportStep step,
        List<ReportDimension> groupBy,
        List<Line> data,
        List<GroupTotal> groups,
        Figures total) {
    public record Line(
            Instant start,
            @JsonUnwrapped Group group,
            @JsonUnwrapped Figures figures) {}

    public record GroupTotal(
            @JsonUnwrapped Group group, @JsonUnwrapped Figures figures) {}

    /** A field is null if the report is not grouped by it. The provider is also null for deliveries that have none. */
    public record Group(
            @Nullable String tenant,
            @Nullable String type,
            @Nullable String channel,
            @Nullable String provider) {}

    /** @param counts by state, adding up to {@code deliveries}. All pending work counts as planned */
    public record Figures(long deliveries, Map<DeliveryState, Long> counts, DeliveryRates rates) {
        static Figures of(List<DeliveryCount> counts) {
            var byState = new EnumMap<DeliveryState, Long>(DeliveryState.class);
            Stream.of(DeliveryState.values())
                    .filter(state -> state == DeliveryState.PLANNED || !state.isPending())
                    .forEach(state -> byState.put(state, 0L));
            byState.putAll(DeliveryCount.byState(counts));
            return new Figures(
                    counts.stream().mapToLong(DeliveryCount::deliveries).sum(), byState, DeliveryRates.of(counts));
        }
    }
}
