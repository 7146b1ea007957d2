package dev.barid.delivery.receipt;

import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.receipt.ReceiptMatcher.Matched;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.webhook.UnmappedReceipt;
import dev.barid.webhook.WebhookHandler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Stores the receipts in providers' webhooks. {@link ReceiptProcessor} then updates the deliveries. */
@Component
class ReceiptWebhookHandler implements WebhookHandler {
    private final ReceiptMatcher matcher;
    private final ReceiptStore store;
    private final ReceiptProcessor receiptProcessor;
    private final Alerts alerts;
    private final ClusterMetrics clusterMetrics;
    private final Shards shards;

    ReceiptWebhookHandler(
            ReceiptMatcher matcher,
            ReceiptStore store,
            ReceiptProcessor receiptProcessor,
            Alerts alerts,
            ClusterMetrics clusterMetrics,
            Shards shards) {
        this.matcher = matcher;
        this.store = store;
        this.receiptProcessor = receiptProcessor;
        this.alerts = alerts;
        this.clusterMetrics = clusterMetrics;
        this.shards = shards;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        if (!shards.areReachable()) {
            return events;
        }
        List<Matched> matched = matcher.match(
                account,
                events.stream()
                        .filter(ProviderEvent.Receipt.class::isInstance)
                        .map(ProviderEvent.Receipt.class::cast)
                        .toList());
        receiptProcessor.enqueue(save(account, matched, StoredReceipt.Source.WEBHOOK));
        Set<String> taken =
                matched.stream().map(each -> each.receipt().identity()).collect(toSet());
        return events.stream()
                .filter(event -> !taken.contains(event.identity()))
                .toList();
    }

    /** Joins the caller's transaction. Returns the deliveries that have a new receipt which may change them. */
    List<Delivery> save(Account account, List<Matched> matched, StoredReceipt.Source source) {
        if (matched.isEmpty()) {
            return List.of();
        }
        if (matched.stream().anyMatch(each -> each.receipt().status() == ReceiptStatus.UNMAPPED)) {
            alerts.raise(
                    Alert.Kind.UNMAPPED_EVENT,
                    account.name(),
                    "A receipt has a status that the hub does not know; it is kept with its delivery");
        }
        var deliveries = new HashMap<UUID, Delivery>();
        var receipts = new ArrayList<ProviderEvent.Receipt>();
        for (Matched each : matched) {
            if (each.isNews()) {
                deliveries.put(each.delivery().id(), each.delivery());
            }
            // Only processing wipes a raw body that arrives during an erasure.
            receipts.add(each.isNews() ? each.receipt() : each.receipt().withoutRaw());
        }
        Map<AttemptId, List<ReceiptStatus>> earlier = store.statusesOf(
                matched.stream().map(each -> each.delivery().id()).collect(toSet()));
        List<ProviderEvent.Receipt> added = store.add(receipts, source);
        Database.afterCommit(() -> countAnomalies(account, added, earlier));
        return added.stream()
                .map(receipt -> deliveries.get(ReceiptStore.attemptOf(receipt).work()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private void countAnomalies(
            Account account, List<ProviderEvent.Receipt> added, Map<AttemptId, List<ReceiptStatus>> statuses) {
        for (ProviderEvent.Receipt event : added) {
            List<ReceiptStatus> earlier =
                    statuses.computeIfAbsent(ReceiptStore.attemptOf(event), any -> new ArrayList<>());
            if (event.status() == ReceiptStatus.UNMAPPED) {
                clusterMetrics.count(UnmappedReceipt.UNKNOWN_STATUS.of(account), 1);
            } else if (TransitionTable.isRegression(account.channel(), event.status(), earlier)) {
                clusterMetrics.count(new Series(Metric.REFUSED_REGRESSIONS, account.name(), "", ""), 1);
            }
            earlier.add(event.status());
        }
    }
}
