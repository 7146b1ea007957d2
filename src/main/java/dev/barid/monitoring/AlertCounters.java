package dev.barid.monitoring;

import dev.barid.account.Account;
import dev.barid.catalog.Channel;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.NodeMetrics;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.Lane;
import dev.barid.queue.WorkHandlers;
import dev.barid.webhook.UnmappedReceipt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Registers at zero the counters that Prometheus's rules watch. A rule would miss the first event of a new series. */
@Component
class AlertCounters {
    private static final List<DeliveryState> FAILURE_STATES =
            List.of(DeliveryState.UNKNOWN, DeliveryState.FAILED_PERMANENT, DeliveryState.DEAD_LETTER);

    private final Map<Lane, List<Account>> registered = new HashMap<>();
    private final WorkHandlers handlers;
    private final NodeMetrics metrics;

    AlertCounters(WorkHandlers handlers, NodeMetrics metrics) {
        this.handlers = handlers;
        this.metrics = metrics;
    }

    void registerAtZero() {
        for (Lane lane : handlers.lanes()) {
            List<Account> accounts = handlers.accountsOf(lane);
            if (accounts.equals(registered.put(lane, accounts))) {
                continue;
            }
            accounts.forEach(account -> metrics.registerAtZero(
                    new Series(Metric.CALLS, account.name(), lane.toString(), EnumNames.of(Failure.THROTTLED))));
            if (Stream.of(Channel.values())
                    .anyMatch(channel -> channel.toString().equals(lane.kind()))) {
                metrics.registerAtZero(
                        new Series(Metric.DELIVERY_REASONS, "", lane.toString(), StatusReason.EXPIRED.toString()));
                accounts.forEach(account -> registerDeliveryCounters(account, lane));
            }
        }
    }

    private void registerDeliveryCounters(Account account, Lane lane) {
        FAILURE_STATES.forEach(state -> metrics.registerAtZero(
                new Series(Metric.DELIVERIES, account.name(), lane.toString(), EnumNames.of(state))));
        Stream.of(UnmappedReceipt.values()).forEach(why -> metrics.registerAtZero(why.of(account)));
        metrics.registerAtZero(new Series(Metric.REFUSED_REGRESSIONS, account.name(), "", ""));
    }
}
