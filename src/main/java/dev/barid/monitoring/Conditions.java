package dev.barid.monitoring;

import dev.barid.api.HoldView;
import dev.barid.api.ProvidersAdmin.ProviderView;
import dev.barid.api.ProvidersAdmin.State;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.Names;
import dev.barid.platform.Spans;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alert.Kind;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Readings;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What is wrong enough for an alert. Each is sustained for as long as it holds, and so clears by itself. */
@Component
class Conditions {

    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final String IN_WINDOW = " in the last " + WINDOW.toMinutes() + " minutes";
    private static final Duration URGENT_STANDSTILL = Duration.ofMinutes(1);
    private static final Duration BROKER_GRACE = Duration.ofSeconds(5);
    private static final Duration ROUTE_GRACE = Duration.ofMinutes(1);

    private final Spells<Lane> waitingLanes = new Spells<>();
    private final Spells<String> outages = new Spells<>();
    private final Spells<String> stoppedRoutes = new Spells<>();
    private final DiskHealth disk;
    private final Alerts alerts;
    private final Meters meters;
    private final Clock clock;

    Conditions(DiskHealth disk, Alerts alerts, Meters meters, Clock clock) {
        this.disk = disk;
        this.alerts = alerts;
        this.meters = meters;
        this.clock = clock;
    }

    void checkNode(boolean brokerUp, List<String> stopped) {
        disk.warning().ifPresent(warning -> alerts.sustain(Kind.DISK_LOW, disk.path(), warning));
        outages.of(brokerUp ? Set.of() : Set.of("broker"), clock.instant()).forEach((server, lasted) -> {
            if (lasted.compareTo(BROKER_GRACE) >= 0) {
                alerts.sustain(Kind.BROKER_DOWN, server, "A node cannot reach the broker; what it accepts waits");
            }
        });
        stoppedRoutes.of(stopped, clock.instant()).forEach((route, lasted) -> {
            if (lasted.compareTo(ROUTE_GRACE) >= 0) {
                alerts.sustain(Kind.ROUTE_STOPPED, route, "Stopped on a node for " + Spans.inWords(lasted));
            }
        });
    }

    void check(Survey survey) {
        Readings recent = meters.last(
                WINDOW, Measure.HAND_OVER_TIME, Measure.DELIVERIES, Measure.DELIVERY_REASONS, Measure.CALLS);
        survey.lanes().stream()
                .filter(view -> view.lane().trafficClass() == TrafficClass.TRANSACTIONAL)
                .map(view -> view.lane().toString())
                .forEach(lane ->
                        checkUrgent(lane, recent.where(series -> series.lane().equals(lane))));
        waitingLanes.of(survey.waiting(), clock.instant()).forEach(this::checkMoving);
        List<Alert> known = alerts.recent();
        for (ProviderView account : survey.accounts()) {
            checkUnknowns(
                    account.account(), recent.where(series -> series.account().equals(account.account())));
            checkAccount(account, known);
        }
        if (survey.deadLetters() > 0) {
            String least = survey.deadLetters() >= Survey.MOST_DEAD_LETTERS ? "at least " : "";
            alerts.sustain(
                    Kind.DEAD_LETTERS, "all", "Waiting to be replayed or discarded: " + least + survey.deadLetters());
        }
    }

    private void checkUrgent(String lane, Readings recent) {
        Readings times = recent.of(Measure.HAND_OVER_TIME);
        long slow = times.longerThan(Measure.HAND_OVER_TARGET).sum();
        if (isNotable(slow, times.sum())) {
            alerts.sustain(
                    Kind.OTP_SLOW,
                    lane,
                    slow + " of " + times.sum() + " took over " + Spans.inWords(Measure.HAND_OVER_TARGET)
                            + " to reach a provider" + IN_WINDOW);
        }
        long expired = recent.of(Measure.DELIVERY_REASONS)
                .with(StatusReason.EXPIRED.toString())
                .sum();
        if (expired > 0) {
            alerts.sustain(
                    Kind.TRANSACTIONAL_EXPIRED, lane, expired + " expired before a provider took them" + IN_WINDOW);
        }
    }

    private void checkMoving(Lane lane, Duration waited) {
        Duration patience = lane.trafficClass() == TrafficClass.TRANSACTIONAL ? URGENT_STANDSTILL : WINDOW;
        if (waited.compareTo(patience) >= 0
                && meters.last(patience, Measure.HANDED_OVER)
                                .where(series -> series.lane().equals(lane.toString()))
                                .sum()
                        == 0) {
            alerts.sustain(
                    Kind.LANE_STALLED,
                    lane.toString(),
                    "Work is waiting, and none was handed over for " + Spans.inWords(patience) + " or more");
        }
    }

    private void checkUnknowns(String account, Readings recent) {
        long unknown = recent.of(Measure.DELIVERIES)
                .with(Names.of(DeliveryState.UNKNOWN))
                .sum();
        if (isNotable(unknown, recent.of(Measure.CALLS).sum())) {
            alerts.sustain(
                    Kind.UNKNOWN_OUTCOMES,
                    account,
                    unknown + " deliveries became unknown" + IN_WINDOW + ", and may or may not have been sent");
        }
    }

    /** An operator's pause is no alert. An open breaker and a spent allowance are raised only as they begin. */
    private void checkAccount(ProviderView account, List<Alert> known) {
        account.holds().stream()
                .filter(HoldView::incident)
                .forEach(hold -> alerts.sustain(
                        Kind.ACCOUNT_PAUSED, account.account(), "Paused until a probe succeeds: " + hold.reason()));
        if (account.state() == State.OPEN) {
            prolong(known.stream(), Kind.BREAKER_OPEN, account.account());
        }
        if (!account.use().closedTo().isEmpty()) {
            prolong(
                    known.stream().filter(Alert::isOpen),
                    Kind.ALLOWANCE_SPENT,
                    account.use().budget());
        }
    }

    /** In the words that it was raised with. */
    private void prolong(Stream<Alert> known, Kind kind, String subject) {
        known.filter(alert -> alert.name() == kind && alert.subject().equals(subject))
                .forEach(alert -> alerts.sustain(kind, subject, alert.message()));
    }

    /** Over one in a hundred, and more than the one or two that make such a share of a quiet night. */
    private static boolean isNotable(long part, long whole) {
        return part >= 3 && part * 100 > whole;
    }
}
