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
import dev.barid.console.chart.LatencyCard;
import dev.barid.console.chart.OverviewCharts;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatus;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.PauseView;
import dev.barid.shipment.view.TrackingStats;
import dev.barid.shipment.view.TrackingStatsView;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The first page: what is wrong now, and then the figures of lanes, accounts and shipments. */
@Component
class OverviewPage implements ConsolePage {
    /** These alerts are left out, as the overview shows their conditions directly, for exactly as long as they last. */
    private static final Set<Alert.Kind> SHOWN_AS_STATE = Set.of(
            Alert.Kind.HUB_PAUSED,
            Alert.Kind.ACCOUNT_PAUSED,
            Alert.Kind.BREAKER_OPEN,
            Alert.Kind.OTP_SLOW,
            Alert.Kind.DEAD_LETTERS);

    private static final Duration RECENT = Duration.ofSeconds(30);

    /** Each tenant's callback receiver is an account. Those in trouble come first, then providers, then the busiest. */
    private static final int MAX_ACCOUNT_ROWS = 50;

    /** @param asOf {@code now} at full precision, which the resume forms send back */
    record Overview(
            Instant now,
            String asOf,
            List<Concerns.Concern> concerns,
            List<Concerns.Concern> earlierAlerts,
            OverviewCharts.Cards charts,
            long waiting,
            List<LaneRow> lanes,
            List<LaneRow> idleLanes,
            List<AccountRow> accounts,
            int accountsLeftOut,
            List<TrackingRow> tracking,
            Set<String> tenants,
            List<TrafficClass> classes) {
        boolean leavesOutAccounts() {
            return accountsLeftOut > 0;
        }
    }

    private final LaneStatusReader lanes;
    private final AccountStatusReader accounts;
    private final PauseOperations pauseOperations;
    private final TrackingStats tracking;
    private final DeadLetterOperations deadLetters;
    private final Alerts alerts;
    private final ClusterMetrics clusterMetrics;
    private final OverviewCharts charts;
    private final Catalog catalog;
    private final Clock clock;

    OverviewPage(
            LaneStatusReader lanes,
            AccountStatusReader accounts,
            PauseOperations pauseOperations,
            TrackingStats tracking,
            DeadLetterOperations deadLetters,
            Alerts alerts,
            ClusterMetrics clusterMetrics,
            OverviewCharts charts,
            Catalog catalog,
            Clock clock) {
        this.lanes = lanes;
        this.accounts = accounts;
        this.pauseOperations = pauseOperations;
        this.tracking = tracking;
        this.deadLetters = deadLetters;
        this.alerts = alerts;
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
        Readings history =
                clusterMetrics.last(ColumnChart.SPAN, Metric.CALLS, Metric.HANDED_OVER, Metric.HAND_OVER_TIME);
        Readings recent = clusterMetrics.last(RECENT, Metric.CALLS);
        LatencyCard latency = LatencyCard.from(history, now);
        List<LaneRow> laneRows = lanes.list().stream()
                .sorted(comparing((LaneStatus view) -> view.lane().trafficClass())
                        .thenComparing(view -> view.lane().kind()))
                .map(view -> LaneRow.from(view, history, now))
                .toList();
        Function<String, Readings> recentCalls = recent.of(Metric.CALLS).byAccount();
        Function<String, Readings> calls = history.of(Metric.CALLS).byAccount();
        List<AccountStatus> statuses = accounts.list();
        List<AccountRow> accountRows = statuses.stream()
                .sorted(comparing((AccountStatus view) -> view.state() == AccountStatus.State.ACTIVE)
                        .thenComparing(view -> view.channel().equals("callback"))
                        .thenComparing(view -> -calls.apply(view.account()).sum()))
                .limit(MAX_ACCOUNT_ROWS)
                .map(view -> AccountRow.from(view, recentCalls.apply(view.account()), calls.apply(view.account()), now))
                .sorted(comparing((AccountRow row) -> row.chart().blank())
                        .thenComparing(row -> row.view().account()))
                .toList();
        List<TrackingStatsView> trackers = tracking.all();
        List<PauseView> pauses = pauseOperations.list();

        var concerns = new Concerns(now);
        var resolved = new Concerns(now);
        concerns.addIfLate(latency);
        laneRows.forEach(concerns::addIfLate);
        statuses.forEach(view -> concerns.addAccount(view, pauses));
        for (Alert alert : alerts.recent()) {
            if (!alert.isOpen()) {
                resolved.addAlert(alert);
            } else if (!SHOWN_AS_STATE.contains(alert.name())) {
                concerns.addAlert(alert);
            }
        }
        pauses.forEach(concerns::addPause);
        concerns.addDeadLetters(deadLetters);
        trackers.forEach(concerns::addCorrections);

        return new Overview(
                now,
                now.toString(),
                concerns.worstFirst(),
                resolved.worstFirst(),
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
}
