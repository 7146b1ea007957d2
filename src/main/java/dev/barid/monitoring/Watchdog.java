package dev.barid.monitoring;

import dev.barid.account.health.AccountErrorStore;
import dev.barid.callback.AlertWebhook;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import org.springframework.boot.health.contributor.Status;
import org.springframework.stereotype.Component;

/** Checks the hub at intervals, to raise its alerts and update its gauges. Every node does, so any node may fail. */
@Component
public class Watchdog {
    private final DatabaseHealth databaseHealth;
    private final BrokerHealth brokerHealth;
    private final RoutesHealth routes;
    private final StoppedRouteStore stoppedRoutes;
    private final LaneStatusReader lanes;
    private final AccountStatusReader accounts;
    private final DeadLetterOperations deadLetters;
    private final AlertRules alertRules;
    private final StatusGauges gauges;
    private final AlertCounters alertCounters;
    private final ClusterMetrics clusterMetrics;
    private final Alerts alerts;
    private final AccountErrorStore accountErrors;
    private final AlertWebhook webhook;
    private final Database database;
    private final Shards shards;

    Watchdog(
            DatabaseHealth databaseHealth,
            BrokerHealth brokerHealth,
            RoutesHealth routes,
            StoppedRouteStore stoppedRoutes,
            LaneStatusReader lanes,
            AccountStatusReader accounts,
            DeadLetterOperations deadLetters,
            AlertRules alertRules,
            StatusGauges gauges,
            AlertCounters alertCounters,
            ClusterMetrics clusterMetrics,
            Alerts alerts,
            AccountErrorStore accountErrors,
            AlertWebhook webhook,
            Database database,
            Shards shards) {
        this.databaseHealth = databaseHealth;
        this.brokerHealth = brokerHealth;
        this.routes = routes;
        this.stoppedRoutes = stoppedRoutes;
        this.lanes = lanes;
        this.accounts = accounts;
        this.deadLetters = deadLetters;
        this.alertRules = alertRules;
        this.gauges = gauges;
        this.alertCounters = alertCounters;
        this.clusterMetrics = clusterMetrics;
        this.alerts = alerts;
        this.accountErrors = accountErrors;
        this.webhook = webhook;
        this.database = database;
        this.shards = shards;
    }

    public synchronized void check() {
        alertCounters.registerAtZero();
        boolean brokerUp = Status.UP.equals(brokerHealth.health().getStatus());
        boolean databaseUp = Status.UP.equals(databaseHealth.health().getStatus());
        gauges.showServers(databaseUp, brokerUp);
        alertRules.checkNode(brokerUp, routes.stopped());
        if (!databaseUp) {
            gauges.clear();
            return;
        }
        try {
            checkInstallation();
        } catch (RuntimeException failure) {
            gauges.clear();
            throw failure;
        }
    }

    /** Alerts are resolved only after the rules have run, so that none resolves merely because no check could run. */
    private void checkInstallation() {
        clusterMetrics.save();
        accountErrors.save();
        stoppedRoutes.reportOwn();
        StatusSnapshot snapshot = StatusSnapshot.read(
                lanes, accounts, shards.ifReachable(() -> deadLetters.count(StatusSnapshot.MAX_DEAD_LETTERS), 0));
        alertRules.check(snapshot);
        alerts.save();
        database.runInTransaction(Pool.BACKGROUND, () -> webhook.add(alerts.takeChanges()));
        gauges.show(snapshot, alerts.recent());
    }
}
