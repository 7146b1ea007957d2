package dev.barid.delivery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.queue.outbox.OutboxEntries;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Writes deliveries in the caller's transaction, with all that follows from their new states: fallbacks made or
 * cancelled, the wait for receipts, the wiping of secrets, the counts, callbacks, and the next in line.
 */
@Component
public class DeliveryUnitOfWork {
    private final DeliveryStore store;
    private final Fallbacks fallbacks;
    private final Accounts accounts;
    private final Adapters adapters;
    private final CampaignCounters counters;
    private final ReportChanges reports;
    private final DeliveryMetrics metrics;
    private final DeliveryEventPublisher publisher;
    private final OutboxEntries outbox;
    private final ThrottledLog failureLog;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    DeliveryUnitOfWork(
            DeliveryStore store,
            Fallbacks fallbacks,
            Accounts accounts,
            Adapters adapters,
            CampaignCounters counters,
            ReportChanges reports,
            DeliveryMetrics metrics,
            DeliveryEventPublisher publisher,
            OutboxEntries outbox,
            ThrottledLog failureLog,
            ClusterMetrics clusterMetrics,
            Clock clock) {
        this.store = store;
        this.fallbacks = fallbacks;
        this.accounts = accounts;
        this.adapters = adapters;
        this.counters = counters;
        this.reports = reports;
        this.metrics = metrics;
        this.publisher = publisher;
        this.outbox = outbox;
        this.failureLog = failureLog;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    public void add(List<Delivery> fresh) {
        write(fresh, set -> {
            store.insert(set);
            reports.countNew(set);
        });
        clusterMetrics.countArrivals(fresh.stream()
                .filter(delivery ->
                        delivery.state.isPending() && !delivery.plan().header().campaign())
                .map(delivery -> delivery.plan().lane()));
    }

    /** For deliveries that this transaction has locked. */
    public void save(List<Delivery> changed) {
        cancelUnwanted(changed);
        write(changed, set -> {
            store.update(set);
            reports.follow(set);
        });
        cancelFallbacksOf(changed);
    }

    /** Makes a dead letter of one that crashed the hub's own code. It still has to be saved. */
    void setAside(Delivery faulty, RuntimeException failure) {
        failureLog.report("Preparing a delivery", failure, DeliveryMetrics.LOG_KEY, faulty.id());
        faulty.setAside(StatusReason.INTERNAL_ERROR);
    }

    private void write(List<Delivery> given, Consumer<List<Delivery>> statement) {
        List<Delivery> deliveries = given.stream().distinct().toList();
        if (deliveries.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        List<Delivery> made = fallbacks.makeDue(deliveries, now);
        for (Delivery delivery : deliveries) {
            startWatch(delivery, now);
            delivery.wipeSecretsIfUnneeded(() -> mayBeDropped(delivery), now);
        }
        publisher.announce(deliveries);
        statement.accept(deliveries);
        moveUpLines(deliveries);
        counters.follow(deliveries);
        metrics.observe(deliveries);
        deliveries.forEach(Delivery::markSaved);
        add(made);
    }

    private void moveUpLines(List<Delivery> deliveries) {
        deliveries.stream()
                .filter(delivery -> delivery.plan().line() != null
                        && !delivery.state.isPending()
                        && delivery.saved != null
                        && delivery.saved.state().isPending())
                .map(Delivery::plan)
                .collect(groupingBy(plan -> plan.header().trafficClass(), mapping(DeliveryPlan::line, toSet())))
                .forEach((trafficClass, lines) -> outbox.add(NotificationLanes.ordering(trafficClass), lines));
    }

    /** A fallback that was in flight when its first was settled, and has come back unsent. */
    private void cancelUnwanted(List<Delivery> deliveries) {
        List<Delivery> unsent = deliveries.stream()
                .filter(delivery -> delivery.state == DeliveryState.PLANNED
                        && delivery.plan().fallbackOf() != null)
                .toList();
        Set<UUID> settled =
                withSiblings(store.read(unsent.stream()
                                .map(fallback -> fallback.plan().fallbackOf())
                                .toList()))
                        .stream()
                        .filter(Delivery::isSettledForRecipient)
                        .flatMap(first -> first.plan().family().stream())
                        .collect(toSet());
        unsent.stream()
                .filter(fallback -> settled.contains(fallback.plan().fallbackOf()))
                .forEach(fallback -> fallback.stop(StatusReason.CANCELLED));
    }

    private void cancelFallbacksOf(List<Delivery> deliveries) {
        List<UUID> unwanted =
                withSiblings(deliveries.stream()
                                .filter(Delivery::isSettledForRecipient)
                                .toList())
                        .stream()
                        .map(Delivery::fallbackId)
                        .filter(Objects::nonNull)
                        .toList();
        if (!unwanted.isEmpty()) {
            List<Delivery> unsent = store
                    .lock(store.read(unwanted).stream()
                            .flatMap(fallback -> fallback.plan().family().stream())
                            .toList())
                    .stream()
                    .filter(fallback -> fallback.state.canStillBeStopped())
                    .toList();
            unsent.forEach(fallback -> fallback.stop(StatusReason.CANCELLED));
            save(unsent);
        }
    }

    private List<Delivery> withSiblings(List<Delivery> deliveries) {
        return Stream.concat(deliveries.stream(), store.siblingsOf(deliveries).stream())
                .toList();
    }

    private boolean mayBeDropped(Delivery delivery) {
        return delivery.claim()
                .flatMap(claim -> accounts.named(claim.account()))
                .filter(account -> adapters.senderOf(account).reportsFailures())
                .isPresent();
    }

    private void startWatch(Delivery delivery, Instant now) {
        if (delivery.needsWatch) {
            delivery.receiptWait = delivery.claim()
                    .flatMap(claim -> accounts.named(claim.account()))
                    .map(account -> ReceiptWait.start(
                            account,
                            adapters.senderOf(account).lookUp().isPresent(),
                            delivery.state == DeliveryState.UNKNOWN,
                            now))
                    .orElse(null);
        }
    }
}
