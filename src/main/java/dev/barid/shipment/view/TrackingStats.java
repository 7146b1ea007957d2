package dev.barid.shipment.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.Failure;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.registration.TrackingAccountStore;
import dev.barid.shipment.registration.TrackingAccountStore.Waiting;
import dev.barid.shipment.view.TrackingStatsView.OfClass;
import dev.barid.shipment.view.TrackingStatsView.Percentiles;
import dev.barid.shipment.view.TrackingStatsView.Registering;
import dev.barid.shipment.view.TrackingStatsView.Scans;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reports, for each account, how registration is going and how fresh the scans are. Either can fail alone. */
@Component
public class TrackingStats {
    private static final String RECONCILE =
            Parcel.laneOf(TrafficClass.RECONCILE).toString();

    private final TrackingAccounts trackingAccounts;
    private final TrackingAccountStore accountStore;
    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    TrackingStats(
            TrackingAccounts trackingAccounts,
            TrackingAccountStore accountStore,
            RateLimiters rateLimiters,
            AccountHealth health,
            ClusterMetrics clusterMetrics,
            Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.accountStore = accountStore;
        this.rateLimiters = rateLimiters;
        this.health = health;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    public List<TrackingStatsView> all() {
        Readings hour = clusterMetrics.last(
                Duration.ofHours(1),
                Metric.CALLS,
                Metric.PARCEL_RECORDS,
                Metric.PARCEL_UPDATES,
                Metric.TIME_TO_REGISTER,
                Metric.WEBHOOK_LAG,
                Metric.SCAN_AGE);
        Readings arrivals = clusterMetrics.last(Duration.ofMinutes(1), Metric.ARRIVED);
        return trackingAccounts.accounts().stream()
                .map(account -> {
                    Predicate<Series> own = series -> series.account().equals(account.name());
                    Registering registering = registering(
                            account, hour.where(own), arrivals.where(own).perSecond());
                    var allowance = accountStore.allowanceOf(account.name()).orElse(null);
                    return new TrackingStatsView(account.name(), allowance, registering, scans(hour.where(own)));
                })
                .toList();
    }

    private Registering registering(Account account, Readings hour, double arrivals) {
        Map<TrafficClass, Waiting> waiting =
                Shipment.CLASSES.stream().collect(toMap(one -> one, one -> accountStore.waiting(account.name(), one)));
        Map<TrafficClass, OfClass> classes = waiting.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, one -> ofClass(one.getKey(), one.getValue(), hour)));

        double capacity = rateLimiters.of(account.limits()).use().rateNow()
                * trackingAccounts.trackerOf(account).rules().maxRecords();
        Readings registrations =
                hour.of(Metric.CALLS).where(series -> !series.lane().equals(RECONCILE));
        Readings records = hour.of(Metric.PARCEL_RECORDS);
        long registered =
                records.withDetail(EnumNames.of(Registration.REGISTERED)).sum();
        return new Registering(
                classes,
                capacity,
                arrivals,
                drainTime(account, waiting, capacity, arrivals),
                registrations.sum(),
                registrations.withDetail(EnumNames.of(Failure.THROTTLED)).sum(),
                records.all().stream()
                        .collect(
                                groupingBy(reading -> reading.series().detail(), summingLong(Readings.Reading::count))),
                records.withDetail(EnumNames.of(Registration.PENDING)).sum()
                        + records.withDetail(EnumNames.of(Registration.UNKNOWN)).sum(),
                records.sum() == 0 ? null : (double) registered / records.sum(),
                accountStore.parked(account.name(), Registration.NEEDS_CORRECTION),
                accountStore.parked(account.name(), Registration.DEAD_LETTER));
    }

    private DrainTime drainTime(Account account, Map<TrafficClass, Waiting> waiting, double capacity, double arrivals) {
        long backlog = waiting.values().stream().mapToLong(Waiting::count).sum();
        Instant now = clock.instant();
        Optional<Duration> wait = waiting.values().stream()
                .flatMap(one -> Stream.ofNullable(one.lastDue()))
                .max(Comparator.naturalOrder())
                .map(due -> Duration.between(now, due))
                .filter(left -> left.toSeconds() > 0);
        // The backlog never drains while a class with waiting parcels is paused.
        boolean stuck = waiting.entrySet().stream()
                .anyMatch(one -> one.getValue().count() > 0 && !health.isSending(account, one.getKey()));
        DrainTime atPresentRates = DrainTime.of(backlog, stuck ? 0 : capacity, arrivals);
        return wait.filter(left -> !stuck || left.toMinutes() > 0)
                .map(left -> atPresentRates.after(left, account.name() + " has put calls off"))
                .orElse(atPresentRates);
    }

    private OfClass ofClass(TrafficClass trafficClass, Waiting waiting, Readings hour) {
        String lane = Parcel.laneOf(trafficClass).toString();
        return new OfClass(
                waiting.count(),
                waiting.oldest() == null
                        ? null
                        : Duration.between(waiting.oldest(), clock.instant()).toSeconds(),
                Percentiles.of(hour.of(Metric.TIME_TO_REGISTER)
                        .where(series -> series.lane().equals(lane))));
    }

    private static Scans scans(Readings hour) {
        Readings pushes = hour.of(Metric.PARCEL_UPDATES);
        return new Scans(
                pushes.sum(),
                pushes.withDetail("stale").sum(),
                hour.of(Metric.CALLS)
                        .where(series -> series.lane().equals(RECONCILE))
                        .sum(),
                Percentiles.of(hour.of(Metric.WEBHOOK_LAG)),
                Percentiles.of(hour.of(Metric.SCAN_AGE)));
    }
}
