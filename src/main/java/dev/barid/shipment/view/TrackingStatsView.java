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
     * @param records the registration records by outcome; {@code pending} ones are retried
     * @param successRate the share of those records that were registered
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
     * @param stale pushes that were duplicates or arrived after a newer one
     * @param webhookLag the time from a push's arrival until the API shows it
     * @param scanAge the time from a carrier's scan until the API shows it
     */
    public record Scans(
            long pushes,
            long stale,
            long reconcileCalls,
            @Nullable Percentiles webhookLag,
            @Nullable Percentiles scanAge) {}

    public record Percentiles(double medianSeconds, double p99Seconds) {

        static @Nullable Percentiles of(Readings durations) {
            return durations
                    .quantile(0.5)
                    .map(median -> new Percentiles(
                            median.toMillis() / 1e3,
                            durations.quantile(0.99).orElseThrow().toMillis() / 1e3))
                    .orElse(null);
        }
    }
}
