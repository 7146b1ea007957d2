package dev.barid.delivery.receipt;

import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.AttemptStore;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.webhook.UnmappedReceipt;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Stores the receipts of providers with their deliveries. {@link ReceiptProcessor} draws the conclusions. */
@Component
class ReceiptWebhookHandler implements WebhookHandler {
    private final AttemptStore attempts;
    private final ReceiptStore events;
    private final ReceiptProcessor receiptProcessor;
    private final Alerts alerts;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    ReceiptWebhookHandler(
            AttemptStore attempts,
            ReceiptStore events,
            ReceiptProcessor receiptProcessor,
            Alerts alerts,
            ClusterMetrics clusterMetrics,
            Clock clock) {
        this.attempts = attempts;
        this.events = events;
        this.receiptProcessor = receiptProcessor;
        this.alerts = alerts;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> offered) {
        List<ProviderEvent.Receipt> placed = attempts.matchToAttempts(
                account,
                offered.stream()
                        .filter(ProviderEvent.Receipt.class::isInstance)
                        .map(ProviderEvent.Receipt.class::cast)
                        .toList());
        receiptProcessor.enqueue(save(account, placed, StoredReceipt.Source.WEBHOOK));
        Set<String> taken = placed.stream().map(ProviderEvent::identity).collect(toSet());
        return offered.stream()
                .filter(event -> !taken.contains(event.identity()))
                .toList();
    }

    /** In the caller's transaction. Returns the deliveries for which something was new. */
    Map<UUID, TrafficClass> save(Account account, List<ProviderEvent.Receipt> placed, StoredReceipt.Source source) {
        if (placed.stream().anyMatch(receipt -> receipt.status() == ReceiptStatus.UNMAPPED)) {
            alerts.raise(
                    Alert.Kind.UNMAPPED_EVENT,
                    account.name(),
                    "A receipt has a status that the hub does not know; it is kept with its delivery");
        }
        List<ReceiptStore.Added> added = placed.isEmpty() ? List.of() : events.add(placed, source, clock.instant());
        Database.afterCommit(() -> countAnomalies(account, added));
        return ReceiptStore.Added.deliveriesOf(added);
    }

    private void countAnomalies(Account account, List<ReceiptStore.Added> added) {
        var heard = new HashMap<AttemptId, List<ReceiptStatus>>();
        for (ReceiptStore.Added event : added) {
            List<ReceiptStatus> earlier =
                    heard.computeIfAbsent(event.attempt(), any -> new ArrayList<>(event.earlier()));
            if (event.report() == ReceiptStatus.UNMAPPED) {
                clusterMetrics.count(UnmappedReceipt.UNKNOWN_STATUS.of(account), 1);
            } else if (TransitionTable.isRegression(event.channel(), event.report(), earlier)) {
                clusterMetrics.count(new Series(Metric.REFUSED_REGRESSIONS, account.name(), "", ""), 1);
            }
            earlier.add(event.report());
        }
    }
}
