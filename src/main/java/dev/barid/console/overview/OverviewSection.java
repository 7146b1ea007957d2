package dev.barid.console.overview;

import static java.util.Comparator.comparing;

import dev.barid.api.DeadLettersAdmin;
import dev.barid.api.HoldView;
import dev.barid.api.LanesAdmin;
import dev.barid.api.Operator;
import dev.barid.api.ProvidersAdmin;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.Badge;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Tab;
import dev.barid.console.Words;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Readings;
import dev.barid.shipment.figures.TrackingFigures;
import dev.barid.shipment.figures.TrackingView;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What is wrong, and then how everything flows. */
@Component
class OverviewSection implements Section {

    /** The overview says these itself, for exactly as long as they hold. */
    private static final Set<Alert.Kind> SHOWN_AS_STATE = Set.of(
            Alert.Kind.HUB_PAUSED,
            Alert.Kind.ACCOUNT_PAUSED,
            Alert.Kind.BREAKER_OPEN,
            Alert.Kind.OTP_SLOW,
            Alert.Kind.DEAD_LETTERS);

    private static final Duration RECENT = Duration.ofSeconds(30);

    /** @param asOf the exact time, for forms; {@code now} is put into words */
    private record Overview(
            Instant now,
            String asOf,
            List<Concern> concerns,
            List<Concern> earlierAlerts,
            Latency latency,
            String throughput,
            Chart throughputChart,
            long waiting,
            List<LaneRow> lanes,
            List<LaneRow> idleLanes,
            List<AccountRow> accounts,
            List<TrackingRow> tracking,
            Set<String> tenants,
            List<TrafficClass> classes) {}

    private final LanesAdmin lanes;
    private final ProvidersAdmin providers;
    private final TrackingFigures tracking;
    private final DeadLettersAdmin deadLetters;
    private final Alerts alerts;
    private final Meters meters;
    private final Catalog catalog;
    private final Clock clock;

    OverviewSection(
            LanesAdmin lanes,
            ProvidersAdmin providers,
            TrackingFigures tracking,
            DeadLettersAdmin deadLetters,
            Alerts alerts,
            Meters meters,
            Catalog catalog,
            Clock clock) {
        this.lanes = lanes;
        this.providers = providers;
        this.tracking = tracking;
        this.deadLetters = deadLetters;
        this.alerts = alerts;
        this.meters = meters;
        this.catalog = catalog;
        this.clock = clock;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get(
                "",
                visit -> visit.operator().role() == Operator.Role.CAMPAIGNS
                        ? visit.goTo("/campaigns")
                        : visit.page(Tab.OVERVIEW, "Overview", "overview", overview(clock.instant())));
    }

    private Overview overview(Instant now) {
        Readings history = meters.last(Chart.SPAN, Measure.CALLS, Measure.HANDED_OVER, Measure.HAND_OVER_TIME);
        Readings recent = meters.last(RECENT, Measure.CALLS, Measure.HANDED_OVER);
        Latency latency = Latency.from(history, now);
        List<LaneRow> laneRows = lanes.list().data().stream()
                .sorted(comparing((LanesAdmin.LaneView view) -> view.lane().trafficClass())
                        .thenComparing(view -> view.lane().kind()))
                .map(view -> LaneRow.from(view, history, now))
                .toList();
        List<AccountRow> accounts = providers.list().data().stream()
                .map(view -> AccountRow.from(view, recent, history, now))
                .sorted(comparing((AccountRow row) -> row.chart().blank())
                        .thenComparing(row -> row.view().account()))
                .toList();
        List<TrackingView> trackers = tracking.all();
        List<HoldView> pauses = lanes.pauses().data();
        List<Alert> raised = alerts.recent();

        List<Concern> concerns = Stream.of(
                        Concern.of(latency),
                        laneRows.stream().flatMap(Concern::of),
                        accounts.stream().flatMap(row -> Concern.of(row, pauses, now)),
                        raised.stream()
                                .filter(Alert::isOpen)
                                .filter(alert -> !SHOWN_AS_STATE.contains(alert.name()))
                                .map(alert -> Concern.of(alert, now)),
                        pauses.stream().map(pause -> Concern.of(pause, now)),
                        Concern.of(deadLetters),
                        trackers.stream().flatMap(Concern::of))
                .flatMap(some -> some)
                .sorted(comparing(concern -> concern.badge().tone() != Badge.Tone.BAD))
                .toList();
        return new Overview(
                now,
                now.toString(),
                concerns,
                raised.stream()
                        .filter(alert -> !alert.isOpen())
                        .map(alert -> Concern.of(alert, now))
                        .toList(),
                latency,
                Words.rate(recent.of(Measure.HANDED_OVER).perSecond()),
                Chart.byClass(history.of(Measure.HANDED_OVER), now, 0),
                laneRows.stream().mapToLong(LaneRow::backlog).sum(),
                laneRows.stream().filter(row -> !row.idle()).toList(),
                laneRows.stream().filter(LaneRow::idle).toList(),
                accounts,
                trackers.stream().map(TrackingRow::from).toList(),
                new TreeSet<>(catalog.tenants().keySet()),
                List.of(TrafficClass.values()));
    }
}
