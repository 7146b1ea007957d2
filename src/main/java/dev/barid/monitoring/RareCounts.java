package dev.barid.monitoring;

import dev.barid.catalog.Channel;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Lane;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.Names;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.NodeMetrics;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;
import dev.barid.provider.Failure;
import dev.barid.webhook.UnmappedReceipt;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The counters whose first event matters to an alert rule, and which must so be there at zero before it. */
@Component
class RareCounts {
    private static final List<DeliveryState> BAD_ENDS =
            List.of(DeliveryState.UNKNOWN, DeliveryState.FAILED_PERMANENT, DeliveryState.DEAD_LETTER);

    private final Backlogs backlogs;
    private final NodeMetrics metrics;

    RareCounts(Backlogs backlogs, NodeMetrics metrics) {
        this.backlogs = backlogs;
        this.metrics = metrics;
    }

    void expect() {
        for (Lane lane : backlogs.lanes()) {
            List<Account> accounts = backlogs.accountsOf(lane);
            accounts.forEach(account -> metrics.expect(
                    new Series(Measure.CALLS, account.name(), lane.toString(), Names.of(Failure.THROTTLED))));
            if (Stream.of(Channel.values())
                    .anyMatch(channel -> channel.toString().equals(lane.kind()))) {
                metrics.expect(
                        new Series(Measure.DELIVERY_REASONS, "", lane.toString(), StatusReason.EXPIRED.toString()));
                accounts.forEach(account -> expectOfMessages(account, lane));
            }
        }
    }

    private void expectOfMessages(Account account, Lane lane) {
        BAD_ENDS.forEach(state ->
                metrics.expect(new Series(Measure.DELIVERIES, account.name(), lane.toString(), Names.of(state))));
        Stream.of(UnmappedReceipt.values()).forEach(why -> metrics.expect(why.of(account)));
        metrics.expect(new Series(Measure.REFUSED_REGRESSIONS, account.name(), "", ""));
    }
}
