package dev.barid.infra.metrics;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The counts that {@link ClusterMetrics} holds for a period. */
public record Readings(List<Reading> all, Duration duration) {

    public record Reading(Series series, Instant slot, long count) {}

    public Readings where(Predicate<Series> wanted) {
        return new Readings(
                all.stream().filter(reading -> wanted.test(reading.series())).toList(), duration);
    }

    /** Splits the readings once, for a caller that goes through all accounts. */
    public Function<String, Readings> byAccount() {
        Map<String, List<Reading>> groups =
                all.stream().collect(groupingBy(reading -> reading.series().account()));
        return account -> new Readings(groups.getOrDefault(account, List.of()), duration);
    }

    public Readings of(Metric metric) {
        return where(series -> series.metric() == metric);
    }

    public Readings withDetail(String detail) {
        return where(series -> series.detail().equals(detail));
    }

    public long sum() {
        return all.stream().mapToLong(Reading::count).sum();
    }

    public double perSecond() {
        return sum() * 1e3 / duration.toMillis();
    }

    /** For durations: keeps those that were surely longer, which leaves out the bucket that holds the limit. */
    public Readings longerThan(Duration limit) {
        return where(series -> Long.parseLong(series.detail()) >= limit.toMillis() * ClusterMetrics.BUCKET_GROWTH);
    }

    /** For durations. The result may be too high, by a fifth at most. */
    public Optional<Duration> quantile(double quantile) {
        var byBound = new TreeMap<Long, Long>();
        all.forEach(reading -> byBound.merge(Long.valueOf(reading.series().detail()), reading.count(), Long::sum));
        double left = quantile * sum();
        for (Map.Entry<Long, Long> bucket : byBound.entrySet()) {
            left -= bucket.getValue();
            if (left <= 0) {
                return Optional.of(Duration.ofMillis(bucket.getKey()));
            }
        }
        return Optional.empty();
    }
}
