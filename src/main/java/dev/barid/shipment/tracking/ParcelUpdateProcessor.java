package dev.barid.shipment.tracking;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.OutboxQueue;
import dev.barid.queue.outbox.Outbox;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.TrackingStatus;
import dev.barid.shipment.model.UpdateTransitions;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Providers' pushes about parcels: stored before they are acknowledged, and folded after. */
@Component
public class ParcelUpdateProcessor implements WebhookHandler {

    public static final OutboxQueue QUEUE = new OutboxQueue(Tracker.WORK_KIND + ".updates", TrafficClass.LIVE);

    private final ParcelUpdateStore store;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Outbox outbox;
    private final ClusterMetrics clusterMetrics;
    private final Alerts alerts;
    private final Clock clock;

    ParcelUpdateProcessor(
            ParcelUpdateStore store,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            Outbox outbox,
            ClusterMetrics clusterMetrics,
            Alerts alerts,
            Clock clock) {
        this.store = store;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.outbox = outbox;
        this.clusterMetrics = clusterMetrics;
        this.alerts = alerts;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        List<String> numbers = events.stream()
                .flatMap(event -> event instanceof ProviderEvent.ParcelUpdate update
                        ? Stream.of(update.number())
                        : Stream.empty())
                .toList();
        if (numbers.isEmpty()) {
            return events;
        }
        Map<String, List<ParcelStore.Candidate>> byNumber =
                parcels.candidates(account.name(), numbers).stream().collect(groupingBy(ParcelStore.Candidate::number));
        var placed = new ArrayList<ParcelUpdateStore.Matched>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            List<ParcelUpdateStore.Matched> own = event instanceof ProviderEvent.ParcelUpdate update
                    ? byNumber.getOrDefault(update.number(), List.of()).stream()
                            .filter(parcel -> concerns(update, parcel))
                            .map(parcel -> new ParcelUpdateStore.Matched(parcel.id(), update))
                            .toList()
                    : List.of();
            placed.addAll(own);
            if (own.isEmpty()) {
                others.add(event);
            }
        }
        if (!placed.isEmpty()) {
            store.add(placed, clock.instant());
            outbox.add(
                    QUEUE,
                    placed.stream()
                            .map(ParcelUpdateStore.Matched::parcel)
                            .distinct()
                            .toList());
        }
        return others;
    }

    /**
     * Under a carrier that the parcel was not given, it is another system's with the same number. It can concern two, where
     * the provider has corrected one's carrier to the other's.
     */
    private static boolean concerns(ProviderEvent.ParcelUpdate update, ParcelStore.Candidate parcel) {
        String carrier = parcel.providerCarrier() == null ? parcel.requestedCarrier() : parcel.providerCarrier();
        return parcel.id().equals(update.parcel())
                || carrier == null
                || update.carrier() == null
                || carrier.equals(update.carrier());
    }

    public void process(Outbox.Relayed message) {
        outbox.consume(message, ids -> {
            Map<UUID, Parcel> locked = parcels.lock(ids).stream()
                    .collect(toMap(parcel -> parcel.key().id(), parcel -> parcel));
            for (ParcelUpdateStore.Stored stored : store.take(ids)) {
                Optional.ofNullable(locked.get(stored.matched().parcel())).ifPresent(parcel -> process(parcel, stored));
            }
            unitOfWork.save(locked.values());
        });
    }

    private void process(Parcel parcel, ParcelUpdateStore.Stored stored) {
        Instant now = clock.instant();
        String account = parcel.key().account();
        TrackingSnapshot snapshot = stored.matched().update().snapshot();
        Optional<Instant> scannedBefore = parcel.tracking().map(TrackingStatus::lastScanAt);
        boolean newer =
                new UpdateTransitions(parcel, now).applyPush(stored.matched().update());
        // A first snapshot brings history, whose age says nothing of how fresh scans are.
        Optional<Instant> newScan = parcel.tracking()
                .map(TrackingStatus::lastScanAt)
                .filter(at -> scannedBefore.filter(at::isAfter).isPresent());
        Database.afterCommit(() -> {
            clusterMetrics.count(new Series(Metric.PARCEL_UPDATES, account, "", newer ? "newer" : "stale"), 1);
            clusterMetrics.time(Metric.WEBHOOK_LAG, account, "", Duration.between(stored.receivedAt(), now));
            newScan.ifPresent(at -> clusterMetrics.time(Metric.SCAN_AGE, account, "", Duration.between(at, now)));
        });
        if (snapshot != null && snapshot.status() == null) {
            alerts.raise(
                    Alert.Kind.UNMAPPED_EVENT,
                    account,
                    "A parcel has a status that the hub does not know; it is kept as provider_status");
        }
    }
}
