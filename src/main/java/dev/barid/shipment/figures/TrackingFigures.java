package dev.barid.shipment.figures;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.platform.Names;
import dev.barid.platform.meter.DrainTime;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Readings;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;
import dev.barid.provider.Failure;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Registration;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.Trackers;
import dev.barid.shipment.batch.AccountBooks;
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

/** How registration is going and how fresh the scans are, which can fail apart and so are reported apart. */
@Component
public class TrackingFigures {

    private static final String RECONCILE = new Lane(Tracker.WORK, TrafficClass.RECONCILE).toString();

    private final Trackers trackers;
    private final FigureStore store;
    private final AccountBooks books;
    private final Capacities capacities;
    private final AccountHealth health;
    private final Meters meters;
    private final Clock clock;

    TrackingFigures(
            Trackers trackers,
            FigureStore store,
            AccountBooks books,
            Capacities capacities,
            AccountHealth health,
            Meters meters,
            Clock clock) {
        this.trackers = trackers;
        this.store = store;
        this.books = books;
        this.capacities = capacities;
        this.health = health;
        this.meters = meters;
        this.clock = clock;
    }

    public List<TrackingView> all() {
        Readings hour = meters.last(
                Duration.ofHours(1),
                Measure.CALLS,
                Measure.PARCEL_RECORDS,
                Measure.PARCEL_UPDATES,
                Measure.TIME_TO_REGISTER,
                Measure.WEBHOOK_LAG,
                Measure.SCAN_AGE);
        Readings arrivals = meters.last(Duration.ofMinutes(1), Measure.ARRIVED);
        return trackers.accounts().stream()
                .map(account -> {
                    Predicate<Series> own = series -> series.account().equals(account.name());
                    return new TrackingView(
                            account.name(),
                            books.allowanceOf(account.name()).orElse(null),
                            registering(
                                    account,
                                    hour.where(own),
                                    arrivals.where(own).perSecond()),
                            scans(hour.where(own)));
                })
                .toList();
    }

    private TrackingView.Registering registering(Account account, Readings hour, double arrivals) {
        Map<TrafficClass, FigureStore.Waiting> waiting =
                Shipment.CLASSES.stream().collect(toMap(one -> one, one -> store.waiting(account.name(), one)));
        Map<TrafficClass, TrackingView.OfClass> classes = waiting.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, one -> ofClass(one.getKey(), one.getValue(), hour)));

        double capacity = capacities.of(account.limits()).use().rateNow()
                * trackers.of(account).rules().mostRecords();
        Readings registrations =
                hour.of(Measure.CALLS).where(series -> !series.lane().equals(RECONCILE));
        Readings records = hour.of(Measure.PARCEL_RECORDS);
        return new TrackingView.Registering(
                classes,
                capacity,
                arrivals,
                drainTime(account, waiting, capacity, arrivals),
                registrations.sum(),
                registrations.with(Names.of(Failure.THROTTLED)).sum(),
                records.all().stream()
                        .collect(
                                groupingBy(reading -> reading.series().detail(), summingLong(Readings.Reading::count))),
                records.with(Names.of(Registration.PENDING)).sum()
                        + records.with(Names.of(Registration.UNKNOWN)).sum(),
                records.sum() == 0
                        ? null
                        : (double) records.with(Names.of(Registration.REGISTERED))
                                        .sum()
                                / records.sum(),
                store.parked(account.name(), Registration.NEEDS_CORRECTION),
                store.parked(account.name(), Registration.DEAD_LETTER));
    }

    private DrainTime drainTime(
            Account account, Map<TrafficClass, FigureStore.Waiting> waiting, double capacity, double arrivals) {
        long backlog =
                waiting.values().stream().mapToLong(FigureStore.Waiting::count).sum();
        Instant now = clock.instant();
        Optional<Duration> wait = waiting.values().stream()
                .flatMap(one -> Stream.ofNullable(one.lastDue()))
                .max(Comparator.naturalOrder())
                .map(due -> Duration.between(now, due))
                .filter(left -> left.toSeconds() > 0);
        // A class that waits and may not go makes the whole backlog one that never drains.
        boolean stuck = waiting.entrySet().stream()
                .anyMatch(one -> one.getValue().count() > 0 && !health.isSending(account, one.getKey()));
        DrainTime atPresentRates = DrainTime.of(backlog, stuck ? 0 : capacity, arrivals);
        return wait.filter(left -> !stuck || left.toMinutes() > 0)
                .map(left -> atPresentRates.after(left, account.name() + " has put calls off"))
                .orElse(atPresentRates);
    }

    private TrackingView.OfClass ofClass(TrafficClass trafficClass, FigureStore.Waiting waiting, Readings hour) {
        String lane = new Lane(Tracker.WORK, trafficClass).toString();
        return new TrackingView.OfClass(
                waiting.count(),
                waiting.oldest() == null
                        ? null
                        : Duration.between(waiting.oldest(), clock.instant()).toSeconds(),
                TrackingView.Percentiles.of(hour.of(Measure.TIME_TO_REGISTER)
                        .where(series -> series.lane().equals(lane))));
    }

    private static TrackingView.Scans scans(Readings hour) {
        Readings pushes = hour.of(Measure.PARCEL_UPDATES);
        return new TrackingView.Scans(
                pushes.sum(),
                pushes.with("stale").sum(),
                hour.of(Measure.CALLS)
                        .where(series -> series.lane().equals(RECONCILE))
                        .sum(),
                TrackingView.Percentiles.of(hour.of(Measure.WEBHOOK_LAG)),
                TrackingView.Percentiles.of(hour.of(Measure.SCAN_AGE)));
    }
}
