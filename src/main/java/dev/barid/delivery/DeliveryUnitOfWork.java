package dev.barid.delivery;

import static java.util.stream.Collectors.toSet;

import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.outbox.OutboxEntries;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/**
 * Writes deliveries in the caller's transaction, with all that follows from their new states: fallbacks made or
 * cancelled, the wait for receipts, the wiping of secrets, the counts, callbacks, and the next in line.
 */
@Component
public class DeliveryUnitOfWork {
    /** Stored deliveries have changed their state. It is published inside the transaction that saves them. */
    public record News(List<Delivery> deliveries) {}

    private final DeliveryStore store;
    private final FallbackSource fallbacks;
    private final Accounts accounts;
    private final Adapters adapters;
    private final CampaignCounters counters;
    private final DeliveryMetrics metrics;
    private final DeliveryEventPublisher publisher;
    private final OutboxEntries outbox;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final CountDeltas deltas;
    private final TypeSnapshotStore snapshots;
    private final ApplicationEventPublisher events;
    private final WaitCauses waitCauses;

    DeliveryUnitOfWork(
            DeliveryStore store,
            FallbackSource fallbacks,
            Accounts accounts,
            Adapters adapters,
            CampaignCounters counters,
            DeliveryMetrics metrics,
            DeliveryEventPublisher publisher,
            OutboxEntries outbox,
            ThrottledLog failureLog,
            Clock clock,
            CountDeltas deltas,
            TypeSnapshotStore snapshots,
            ApplicationEventPublisher events,
            WaitCauses waitCauses) {
        this.waitCauses = waitCauses;
        this.events = events;
        this.snapshots = snapshots;
        this.deltas = deltas;
        this.store = store;
        this.fallbacks = fallbacks;
        this.accounts = accounts;
        this.adapters = adapters;
        this.counters = counters;
        this.metrics = metrics;
        this.publisher = publisher;
        this.outbox = outbox;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public void add(List<Delivery> fresh) {
        write(fresh, true);
    }

    /** For deliveries that this transaction has locked. One may be given more than once. */
    public void save(List<Delivery> given) {
        var ids = new HashSet<UUID>(given.size() * 2);
        var changed = new ArrayList<Delivery>(given.size());
        for (Delivery delivery : given) {
            if (ids.add(delivery.id())) {
                changed.add(delivery);
            }
        }
        cancelUnwanted(changed);
        write(changed, false);
        cancelFallbacksOf(changed);
    }

    /** Counts a campaign's recipients as ended on each of its channels, and makes no delivery for them. */
    public void endWithoutDeliveries(NotificationHeader header, long recipients, StatusReason why) {
        DeliveryState state = why == StatusReason.EXPIRED ? DeliveryState.EXPIRED : DeliveryState.SUPPRESSED;
        var end = new CountedState(state, CountedState.Reach.NOT_TAKEN);
        Instant hour = clock.instant().truncatedTo(ChronoUnit.HOURS);
        var moves = new HashMap<DeliveryChanges.Move, Long>();
        for (Channel channel : snapshots.of(header).openingChannels()) {
            var source = DeliveryChanges.Source.of(header, channel, snapshots);
            moves.put(new DeliveryChanges.Move(source, hour, "", CountedState.WAITING, end, why, true), recipients);
        }
        count(new DeliveryChanges(true, moves, List.of()));
    }

    /** Makes a dead letter of one that crashed the hub's own code. It still has to be saved. */
    void setAside(Delivery faulty, RuntimeException failure) {
        failureLog.report("Preparing a delivery", failure, DeliveryMetrics.LOG_KEY, faulty.id());
        faulty.setAside(StatusReason.INTERNAL_ERROR);
    }

    private void write(List<Delivery> deliveries, boolean created) {
        if (deliveries.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        List<Delivery> made = created ? List.of() : fallbacks.fallbacksOf(deliveries, now);
        startWatches(deliveries, now);
        for (Delivery delivery : deliveries) {
            if (delivery.secrets != null) {
                delivery.wipeSecretsIfUnneeded(() -> mayBeDropped(delivery), now);
            }
            if (delivery.reason == StatusReason.EXPIRED && delivery.savedReason != StatusReason.EXPIRED) {
                delivery.expiryCauses = waitCauses.atExpiryOf(delivery, created);
            }
        }
        DeliveryChanges changes = DeliveryChanges.of(deliveries, created, snapshots);
        publisher.announce(changes.news());
        if (created) {
            store.insert(deliveries);
        } else {
            store.update(deliveries);
            events.publishEvent(new News(changes.news()));
        }
        moveUpLines(changes.news());
        count(changes);
        for (Delivery delivery : deliveries) {
            delivery.markSaved();
        }
        add(made);
    }

    private void count(DeliveryChanges changes) {
        deltas.add(changes);
        metrics.observe(changes);
        counters.noteDrained(changes);
    }

    private void moveUpLines(List<Delivery> deliveries) {
        var lines = new EnumMap<TrafficClass, Set<UUID>>(TrafficClass.class);
        for (Delivery delivery : deliveries) {
            DeliveryPlan plan = delivery.plan();
            if (plan.line() != null
                    && !delivery.state.isPending()
                    && delivery.saved != null
                    && delivery.saved.state().isPending()) {
                lines.computeIfAbsent(plan.header().trafficClass(), any -> new HashSet<>())
                        .add(plan.line());
            }
        }
        lines.forEach((trafficClass, keys) -> outbox.add(NotificationLanes.ordering(trafficClass), keys));
    }

    /** A fallback that was in flight when its first was settled, and has come back unsent. */
    private void cancelUnwanted(List<Delivery> deliveries) {
        var unsent = new ArrayList<Delivery>();
        for (Delivery delivery : deliveries) {
            if (delivery.state == DeliveryState.PLANNED && delivery.plan().fallbackOf() != null) {
                unsent.add(delivery);
            }
        }
        if (unsent.isEmpty()) {
            return;
        }
        Set<UUID> settled =
                withSiblings(store.readReachable(unsent.stream()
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
        var settled = new ArrayList<Delivery>();
        for (Delivery delivery : deliveries) {
            if (delivery.isSettledForRecipient()
                    && (delivery.fallbackId != null
                            || !delivery.plan().siblings().isEmpty())) {
                settled.add(delivery);
            }
        }
        if (settled.isEmpty()) {
            return;
        }
        List<UUID> unwanted = withSiblings(settled).stream()
                .map(Delivery::fallbackId)
                .filter(Objects::nonNull)
                .toList();
        if (!unwanted.isEmpty()) {
            List<Delivery> unsent = store
                    .lockReachable(store.readReachable(unwanted).stream()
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

    /** Neighbours with the same account and state share one wait. */
    private void startWatches(List<Delivery> deliveries, Instant now) {
        String account = null;
        DeliveryState state = null;
        ReceiptWait wait = null;
        for (Delivery delivery : deliveries) {
            if (delivery.needsWatch) {
                String own = delivery.claim == null ? "" : delivery.claim.account();
                if (delivery.state != state || !own.equals(account)) {
                    account = own;
                    state = delivery.state;
                    wait = waitFor(own, state, now);
                }
                delivery.receiptWait = wait;
            }
        }
    }

    private @Nullable ReceiptWait waitFor(String accountName, DeliveryState state, Instant now) {
        return accounts.named(accountName)
                .map(account -> ReceiptWait.start(
                        account, adapters.senderOf(account).lookUp().isPresent(), state == DeliveryState.UNKNOWN, now))
                .orElse(null);
    }
}
