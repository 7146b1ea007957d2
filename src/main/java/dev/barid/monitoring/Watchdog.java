package dev.barid.monitoring;

import dev.barid.callback.AlertWebhook;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.meter.Meters;
import org.springframework.boot.health.contributor.Status;
import org.springframework.stereotype.Component;

/** Looks the hub over, for its own alerts and for Prometheus. Every node does, so that no node is needed for it. */
@Component
public class Watchdog {
    private final DatabaseHealth databaseHealth;
    private final BrokerHealth brokerHealth;
    private final RoutesHealth routes;
    private final Surveyor surveyor;
    private final Conditions conditions;
    private final Gauges gauges;
    private final RareCounts rareCounts;
    private final Meters meters;
    private final Alerts alerts;
    private final AlertWebhook webhook;
    private final Database database;

    Watchdog(
            DatabaseHealth databaseHealth,
            BrokerHealth brokerHealth,
            RoutesHealth routes,
            Surveyor surveyor,
            Conditions conditions,
            Gauges gauges,
            RareCounts rareCounts,
            Meters meters,
            Alerts alerts,
            AlertWebhook webhook,
            Database database) {
        this.databaseHealth = databaseHealth;
        this.brokerHealth = brokerHealth;
        this.routes = routes;
        this.surveyor = surveyor;
        this.conditions = conditions;
        this.gauges = gauges;
        this.rareCounts = rareCounts;
        this.meters = meters;
        this.alerts = alerts;
        this.webhook = webhook;
        this.database = database;
    }

    public synchronized void look() {
        rareCounts.expect();
        boolean brokerUp = Status.UP.equals(brokerHealth.health().getStatus());
        boolean databaseUp = Status.UP.equals(databaseHealth.health().getStatus());
        gauges.showServers(databaseUp, brokerUp);
        conditions.checkNode(brokerUp, routes.stopped());
        if (!databaseUp) {
            gauges.forgetSurvey();
            return;
        }
        try {
            survey();
        } catch (RuntimeException failure) {
            gauges.forgetSurvey();
            throw failure;
        }
    }

    /** Resolves only after it has sustained, so that an alert does not clear because nobody could look. */
    private void survey() {
        meters.save();
        Survey survey = surveyor.take();
        conditions.check(survey);
        alerts.save();
        database.runInTransaction(Pool.BACKGROUND, () -> webhook.add(alerts.takeChanges()));
        gauges.show(survey, alerts.recent());
    }
}
