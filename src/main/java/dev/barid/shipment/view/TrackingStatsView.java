package dev.barid.shipment.view;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.infra.metrics.Readings;
import dev.barid.shipment.registration.TrackingAccountStore;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One tracking account's figures. Counts and percentiles are of the last hour, and rates of the last minute. */
public record TrackingStatsView(
        String account, TrackingAccountStore.@Nullable Allowance allowance, Registering registration, Scans scans) {

    /**
     * @param records how each record of a call ended; {@code pending} ones are retried
     * @param successRate the share of those that were registered
     */
    public record Registering(
            Map<TrafficClass, OfClass> classes,
            double capacityPerSecond,
            double arrivalsPerSecond,
            DrainTime timeToDrain,
            long calls,
            long throttledCalls,
            Map<String, Long> records,
            long retries,
            @Nullable Double successRate,
            long needsCorrection,
            long deadLetters) {}

    public record OfClass(
            long waiting,
            @Nullable Long oldestAgeSeconds,
            @Nullable Percentiles timeToRegister) {}

    /**
     * @param stale pushes that were doubled or overtaken
     * @param webhookLag from a push's arrival until it shows
     * @param scanAge from a carrier's scan until it shows
     */
    public record Scans(
            long pushes,
            long stale,
            long reconcileCalls,
            @Nullable Percentiles webhookLag,
            @Nullable Percentiles scanAge) {}

    public record Percentiles(double medianSeconds, double p99Seconds) {

        static @Nullable Percentiles of(Readings spans) {
            return spans.quantile(0.5)
                    .map(median -> new Percentiles(
                            median.toMillis() / 1e3,
                            spans.quantile(0.99).orElseThrow().toMillis() / 1e3))
                    .orElse(null);
        }
    }
}
