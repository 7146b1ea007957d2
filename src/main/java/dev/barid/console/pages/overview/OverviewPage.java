package dev.barid.console.pages.overview;

import static java.util.Comparator.comparing;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.chart.OverviewCharts;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.monitoring.StoppedRouteStore;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.PauseView;
import dev.barid.shipment.view.TrackingStats;
import dev.barid.shipment.view.TrackingStatsView;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The first page: what is wrong now, and then the figures of lanes, accounts and shipments. */
@Component
class OverviewPage implements ConsolePage {
    /** Each tenant's callback receiver is an account. Those in trouble come first, then providers, then the busiest. */
    private static final int MAX_ACCOUNT_ROWS = 50;

    /** @param asOf {@code now} at full precision, which the resume forms send back */
    record Overview(
            Instant now,
            String asOf,
            List<Concern> concerns,
            List<Concern> earlierAlerts,
            OverviewCharts.Cards charts,
            long waiting,
            List<LaneRow> lanes,
            List<LaneRow> idleLanes,
            List<AccountRow> accounts,
            int accountsLeftOut,
            List<TrackingRow> tracking,
            Set<String> tenants,
            List<TrafficClass> classes) {
        boolean onItsPage() {
            return false;
        }

        boolean leavesOutAccounts() {
            return accountsLeftOut > 0;
        }
    }

    private final LaneStatusReader lanes;
    private final StoppedRouteStore stoppedRoutes;
    private final AccountStatusReader accounts;
    private final AccountConcerns accountConcerns;
    private final PauseOperations pauseOperations;
    private final TrackingStats tracking;
    private final DeadLetterOperations deadLetters;
    private final Alerts alerts;
    private final AlertConcerns alertConcerns;
    private final ClusterMetrics clusterMetrics;
    private final OverviewCharts charts;
    private final Catalog catalog;
    private final Clock clock;

    OverviewPage(
            LaneStatusReader lanes,
            StoppedRouteStore stoppedRoutes,
            AccountStatusReader accounts,
            AccountConcerns accountConcerns,
            PauseOperations pauseOperations,
            TrackingStats tracking,
            DeadLetterOperations deadLetters,
            Alerts alerts,
            AlertConcerns alertConcerns,
            ClusterMetrics clusterMetrics,
            OverviewCharts charts,
            Catalog catalog,
            Clock clock) {
        this.lanes = lanes;
        this.stoppedRoutes = stoppedRoutes;
        this.accounts = accounts;
        this.accountConcerns = accountConcerns;
        this.pauseOperations = pauseOperations;
        this.tracking = tracking;
        this.deadLetters = deadLetters;
        this.alerts = alerts;
        this.alertConcerns = alertConcerns;
        this.clusterMetrics = clusterMetrics;
        this.charts = charts;
        this.catalog = catalog;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(
                "",
                request -> request.operator().role() == Operator.Role.CAMPAIGNS
                        ? request.redirect("/campaigns")
                        : request.page(Tab.OVERVIEW, "Overview", "overview", overview(request, clock.instant())));
    }

    private Overview overview(ConsoleRequest request, Instant now) {
        Readings history = clusterMetrics.last(ColumnChart.SPAN, Metric.CALLS, Metric.HANDED_OVER);
        Readings recent = clusterMetrics.last(AccountRow.RECENT, Metric.CALLS, Metric.HAND_OVER_TIME);
        List<AccountStatus> statuses = accounts.list();
        Map<String, Integer> stopped = stoppedRoutes.nodesByRoute();
        List<LaneRow> laneRows = Stream.concat(
                        lanes.listFollowUps().stream()
                                .flatMap(view -> LaneRow.ofFollowUp(view, stopped.keySet(), now).stream()),
                        lanes.list().stream().map(view -> LaneRow.from(view, history, stopped.keySet(), statuses, now)))
                .sorted(comparing((LaneRow row) -> row.view().lane().trafficClass())
                        .thenComparing(row -> row.view().lane().kind()))
                .toList();
        Function<String, Readings> recentCalls = recent.of(Metric.CALLS).byAccount();
        Function<String, Readings> calls = history.of(Metric.CALLS).byAccount();
        List<AccountRow> accountRows = statuses.stream()
                .sorted(comparing((AccountStatus view) -> view.state() == AccountStatus.State.ACTIVE
                                && view.holds().isEmpty())
                        .thenComparing(view -> view.channel().equals("callback"))
                        .thenComparing(view -> -calls.apply(view.account()).sum()))
                .limit(MAX_ACCOUNT_ROWS)
                .map(view -> AccountRow.from(view, recentCalls.apply(view.account()), calls.apply(view.account()), now))
                .sorted(comparing((AccountRow row) -> row.chart().blank())
                        .thenComparing(row -> row.view().account()))
                .toList();
        List<TrackingStatsView> trackers = tracking.all();
        List<PauseView> pauses = pauseOperations.list();

        List<Alert> recentAlerts = alerts.recent();
        var concerns = new Concerns();
        concerns.addAll(pauses.stream()
                .map(pause -> AccountConcerns.ofPause(pause, now))
                .toList());
        stopped.forEach((route, nodes) -> concerns.addStoppedRoute(route, nodes, stoppedRoutes.liveNodes()));
        accountRows.forEach(row -> concerns.addAll(accountConcerns.of(row.view(), pauses, now)));
        laneRows.forEach(lane -> concerns.addIfLate(lane, isStalled(lane, recentAlerts)));
        concerns.addIfSlow(recent.of(Metric.HAND_OVER_TIME), laneRows);
        concerns.addAll(alertConcerns.current(recentAlerts, now));
        concerns.addDeadLetters(deadLetters);
        trackers.forEach(concerns::addCorrections);

        return new Overview(
                now,
                now.toString(),
                concerns.causesFirst(),
                alertConcerns.ended(recentAlerts, now),
                charts.of(request),
                laneRows.stream().mapToLong(row -> row.view().backlog()).sum(),
                laneRows.stream().filter(row -> !row.idle()).toList(),
                laneRows.stream().filter(LaneRow::idle).toList(),
                accountRows,
                statuses.size() - accountRows.size(),
                trackers.stream().map(TrackingRow::new).toList(),
                new TreeSet<>(catalog.tenants().keySet()),
                List.of(TrafficClass.values()));
    }

    private static boolean isStalled(LaneRow lane, List<Alert> alerts) {
        return alerts.stream()
                .anyMatch(alert -> alert.isOpen()
                        && alert.name() == Alert.Kind.LANE_STALLED
                        && alert.subject().equals(lane.view().lane().toString()));
    }
}
