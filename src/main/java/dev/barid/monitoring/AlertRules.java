package dev.barid.monitoring;

import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.Durations;
import dev.barid.infra.EnumNames;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alert.Kind;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.PauseView;
import dev.barid.queue.Lane;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The conditions that raise alerts. Each check raises an alert again while its condition holds, so it resolves by itself. */
@Component
class AlertRules {
    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final String IN_WINDOW = " in the last " + WINDOW.toMinutes() + " minutes";
    private static final Duration TRANSACTIONAL_STALL_LIMIT = Duration.ofMinutes(1);
    private static final Duration BROKER_GRACE = Duration.ofSeconds(5);
    private static final Duration ROUTE_GRACE = Duration.ofMinutes(1);

    private final ConditionTimer<Lane> waitingLanes = new ConditionTimer<>();
    private final ConditionTimer<String> outages = new ConditionTimer<>();
    private final ConditionTimer<String> stoppedRoutes = new ConditionTimer<>();
    private final DiskHealth disk;
    private final Alerts alerts;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;
    private final Shards shards;

    AlertRules(DiskHealth disk, Alerts alerts, ClusterMetrics clusterMetrics, Clock clock, Shards shards) {
        this.disk = disk;
        this.alerts = alerts;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
        this.shards = shards;
    }

    void checkNode(boolean brokerUp, List<String> stopped) {
        disk.warning().ifPresent(warning -> alerts.raiseCondition(Kind.DISK_LOW, disk.path(), warning));
        outages.update(brokerUp ? Set.of() : Set.of("broker"), clock.instant()).forEach((server, lasted) -> {
            if (lasted.compareTo(BROKER_GRACE) >= 0) {
                alerts.raiseCondition(
                        Kind.BROKER_DOWN, server, "A node cannot reach the broker; what it accepts waits");
            }
        });
        if (!shards.areReachable()) {
            alerts.raiseCondition(
                    Kind.SHARD_DOWN, "database", "A worker does not answer; messages go out, and history waits");
        }
        stoppedRoutes.update(stopped, clock.instant()).forEach((route, lasted) -> {
            if (lasted.compareTo(ROUTE_GRACE) >= 0) {
                alerts.raiseCondition(Kind.ROUTE_STOPPED, route, "Stopped on a node for " + Durations.format(lasted));
            }
        });
    }

    void check(StatusSnapshot snapshot) {
        Readings recent = clusterMetrics.last(
                WINDOW, Metric.HAND_OVER_TIME, Metric.DELIVERIES, Metric.DELIVERY_REASONS, Metric.CALLS);
        snapshot.lanes().stream()
                .filter(view -> view.lane().trafficClass() == TrafficClass.TRANSACTIONAL)
                .map(view -> view.lane().toString())
                .forEach(lane -> checkTransactional(
                        lane, recent.where(series -> series.lane().equals(lane))));
        waitingLanes.update(snapshot.waiting(), clock.instant()).forEach(this::checkStalled);
        List<Alert> known = alerts.recent();
        Function<String, Readings> ofAccount = recent.byAccount();
        for (AccountStatus account : snapshot.accounts()) {
            checkUnknowns(account.account(), ofAccount.apply(account.account()));
            checkAccount(account, known);
        }
        if (snapshot.deadLetters() > 0) {
            String least = snapshot.deadLetters() >= StatusSnapshot.MAX_DEAD_LETTERS ? "at least " : "";
            alerts.raiseCondition(
                    Kind.DEAD_LETTERS, "all", "Waiting to be replayed or discarded: " + least + snapshot.deadLetters());
        }
    }

    private void checkTransactional(String lane, Readings recent) {
        Readings times = recent.of(Metric.HAND_OVER_TIME);
        long slow = times.longerThan(Metric.HAND_OVER_TARGET).sum();
        if (isSignificant(slow, times.sum())) {
            String took = slow + " of " + times.sum() + " took over " + Durations.format(Metric.HAND_OVER_TARGET);
            alerts.raiseCondition(Kind.OTP_SLOW, lane, took + " to reach a provider" + IN_WINDOW);
        }
        long expired = recent.of(Metric.DELIVERY_REASONS)
                .withDetail(StatusReason.EXPIRED.toString())
                .sum();
        if (expired > 0) {
            alerts.raiseCondition(
                    Kind.TRANSACTIONAL_EXPIRED, lane, expired + " expired before a provider took them" + IN_WINDOW);
        }
    }

    private void checkStalled(Lane lane, Duration waited) {
        Duration limit = lane.trafficClass() == TrafficClass.TRANSACTIONAL ? TRANSACTIONAL_STALL_LIMIT : WINDOW;
        if (waited.compareTo(limit) >= 0 && handedOver(lane, limit) == 0) {
            String message = "Work is waiting, and none was handed over for " + Durations.format(limit) + " or more";
            alerts.raiseCondition(Kind.LANE_STALLED, lane.toString(), message);
        }
    }

    private long handedOver(Lane lane, Duration window) {
        Readings all = clusterMetrics.last(window, Metric.HANDED_OVER);
        return all.where(series -> series.lane().equals(lane.toString())).sum();
    }

    private void checkUnknowns(String account, Readings recent) {
        long unknown = recent.of(Metric.DELIVERIES)
                .withDetail(EnumNames.of(DeliveryState.UNKNOWN))
                .sum();
        // A call can carry many messages.
        long tried = Math.max(
                recent.of(Metric.CALLS).sum(), recent.of(Metric.HANDED_OVER).sum());
        if (isSignificant(unknown, tried)) {
            String message = unknown + " deliveries became unknown" + IN_WINDOW + ", and may or may not have been sent";
            alerts.raiseCondition(Kind.UNKNOWN_OUTCOMES, account, message);
        }
    }

    /** An operator's pause raises no alert. Other code raises an open breaker or a spent allowance once, as it begins. */
    private void checkAccount(AccountStatus account, List<Alert> known) {
        account.holds().stream()
                .filter(PauseView::incident)
                .forEach(pause -> alerts.raiseCondition(
                        Kind.ACCOUNT_PAUSED, account.account(), "Paused until a probe succeeds: " + pause.reason()));
        if (account.state() == AccountStatus.State.OPEN) {
            keepOpen(known.stream(), Kind.BREAKER_OPEN, account.account());
        }
        if (!account.use().closedTo().isEmpty()) {
            String budget = account.use().budget();
            keepOpen(known.stream().filter(Alert::isOpen), Kind.ALLOWANCE_SPENT, budget);
        }
    }

    /** Raises a known alert again with its own message, so that it stays open. */
    private void keepOpen(Stream<Alert> known, Kind kind, String subject) {
        known.filter(alert -> alert.name() == kind && alert.subject().equals(subject))
                .forEach(alert -> alerts.raiseCondition(kind, subject, alert.message()));
    }

    /** Over 1%, and at least three: on a quiet night, one or two are already over 1%. */
    private static boolean isSignificant(long part, long whole) {
        return part >= 3 && part * 100 > whole;
    }
}
