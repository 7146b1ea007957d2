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
import dev.barid.queue.WorkQueues;
import dev.barid.webhook.UnmappedReceipt;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The counters whose first event matters to an alert rule, and which must so be there at zero before it. */
@Component
class AlertCounters {
    private static final List<DeliveryState> BAD_ENDS =
            List.of(DeliveryState.UNKNOWN, DeliveryState.FAILED_PERMANENT, DeliveryState.DEAD_LETTER);

    private final WorkQueues workQueues;
    private final NodeMetrics metrics;

    AlertCounters(WorkQueues workQueues, NodeMetrics metrics) {
        this.workQueues = workQueues;
        this.metrics = metrics;
    }

    void registerAtZero() {
        for (Lane lane : workQueues.lanes()) {
            List<Account> accounts = workQueues.accountsOf(lane);
            accounts.forEach(account -> metrics.registerAtZero(
                    new Series(Metric.CALLS, account.name(), lane.toString(), EnumNames.of(Failure.THROTTLED))));
            if (Stream.of(Channel.values())
                    .anyMatch(channel -> channel.toString().equals(lane.kind()))) {
                metrics.registerAtZero(
                        new Series(Metric.DELIVERY_REASONS, "", lane.toString(), StatusReason.EXPIRED.toString()));
                accounts.forEach(account -> expectOfMessages(account, lane));
            }
        }
    }

    private void expectOfMessages(Account account, Lane lane) {
        BAD_ENDS.forEach(state -> metrics.registerAtZero(
                new Series(Metric.DELIVERIES, account.name(), lane.toString(), EnumNames.of(state))));
        Stream.of(UnmappedReceipt.values()).forEach(why -> metrics.registerAtZero(why.of(account)));
        metrics.registerAtZero(new Series(Metric.REFUSED_REGRESSIONS, account.name(), "", ""));
    }
}
