package dev.barid.shipment.tracking;

import dev.barid.account.Account;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ProviderEvent.ParcelUpdate;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.shipment.DelayTimers;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.TrackingStatus;
import dev.barid.shipment.model.UpdateTransitions;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.tracking.ParcelUpdateStore.StoredUpdate;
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

/** Stores providers' tracking pushes before they are acknowledged, and applies them to their parcels afterwards. */
@Component
public class ParcelUpdateProcessor implements WebhookHandler, OutboxHandler {
    private final ParcelUpdateStore store;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final DelayTimers delayTimers;
    private final OutboxEntries outbox;
    private final ClusterMetrics clusterMetrics;
    private final Alerts alerts;
    private final Clock clock;

    ParcelUpdateProcessor(
            ParcelUpdateStore store,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            DelayTimers delayTimers,
            OutboxEntries outbox,
            ClusterMetrics clusterMetrics,
            Alerts alerts,
            Clock clock) {
        this.store = store;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.delayTimers = delayTimers;
        this.outbox = outbox;
        this.clusterMetrics = clusterMetrics;
        this.alerts = alerts;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        List<String> numbers = events.stream()
                .flatMap(event -> event instanceof ParcelUpdate update ? Stream.of(update.number()) : Stream.empty())
                .toList();
        if (numbers.isEmpty()) {
            return events;
        }
        Map<String, List<ParcelStore.Candidate>> byNumber = parcels.candidates(account.name(), numbers);
        Instant now = clock.instant();
        var matched = new ArrayList<StoredUpdate>();
        var unmatched = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            List<StoredUpdate> pushes = event instanceof ParcelUpdate update
                    ? byNumber.getOrDefault(update.number(), List.of()).stream()
                            .filter(parcel -> concerns(update, parcel))
                            .map(parcel -> new StoredUpdate(parcel.id(), update, now))
                            .toList()
                    : List.of();
            matched.addAll(pushes);
            if (pushes.isEmpty()) {
                unmatched.add(event);
            }
        }
        if (!matched.isEmpty()) {
            store.add(matched);
            outbox.add(
                    DelayTimers.LANE,
                    matched.stream().map(StoredUpdate::parcel).distinct().toList());
        }
        return unmatched;
    }

    /**
     * A push under another carrier is about a different parcel with the same number. One push can concern two parcels,
     * if the provider has corrected the carrier of one to that of the other.
     */
    private static boolean concerns(ParcelUpdate update, ParcelStore.Candidate parcel) {
        return parcel.id().equals(update.parcel())
                || parcel.carrier() == null
                || update.carrier() == null
                || parcel.carrier().equals(update.carrier());
    }

    @Override
    public List<Lane> lanes() {
        return List.of(DelayTimers.LANE);
    }

    @Override
    public String step() {
        return "apply-and-publish-events";
    }

    @Override
    public void process(List<UUID> ids) {
        Map<UUID, Parcel> locked = parcels.lock(ids);
        for (StoredUpdate push : store.take(ids)) {
            Optional.ofNullable(locked.get(push.parcel())).ifPresent(parcel -> process(parcel, push));
        }
        delayTimers.announceDue(locked.values());
        unitOfWork.save(locked.values());
    }

    private void process(Parcel parcel, StoredUpdate push) {
        Instant now = clock.instant();
        String account = parcel.account();
        TrackingSnapshot snapshot = push.update().snapshot();
        Optional<Instant> scannedBefore = parcel.tracking().map(TrackingStatus::lastScanAt);
        boolean newer = new UpdateTransitions(parcel, now).applyPush(push.update());
        // A first snapshot holds old scans, whose age says nothing about how quickly scans arrive.
        Optional<Instant> newScan = parcel.tracking()
                .map(TrackingStatus::lastScanAt)
                .filter(at -> scannedBefore.filter(at::isAfter).isPresent());
        Database.afterCommit(() -> {
            clusterMetrics.count(new Series(Metric.PARCEL_UPDATES, account, "", newer ? "newer" : "stale"), 1);
            clusterMetrics.time(Metric.WEBHOOK_LAG, account, "", Duration.between(push.receivedAt(), now));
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
