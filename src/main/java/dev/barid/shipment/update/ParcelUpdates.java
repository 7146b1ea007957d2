package dev.barid.shipment.update;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.OutboxQueue;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.database.Database;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Snapshot;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Hearing;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Whereabouts;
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
public class ParcelUpdates implements WebhookHandler {

    public static final OutboxQueue QUEUE = new OutboxQueue(Tracker.WORK + ".updates", TrafficClass.LIVE);

    private final UpdateStore store;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Outbox outbox;
    private final Meters meters;
    private final Alerts alerts;
    private final Clock clock;

    ParcelUpdates(
            UpdateStore store,
            ParcelStore parcels,
            ParcelLedger ledger,
            Outbox outbox,
            Meters meters,
            Alerts alerts,
            Clock clock) {
        this.store = store;
        this.parcels = parcels;
        this.ledger = ledger;
        this.outbox = outbox;
        this.meters = meters;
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
        var placed = new ArrayList<UpdateStore.Placed>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            List<UpdateStore.Placed> own = event instanceof ProviderEvent.ParcelUpdate update
                    ? byNumber.getOrDefault(update.number(), List.of()).stream()
                            .filter(parcel -> concerns(update, parcel))
                            .map(parcel -> new UpdateStore.Placed(parcel.id(), update))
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
                    placed.stream().map(UpdateStore.Placed::parcel).distinct().toList());
        }
        return others;
    }

    /**
     * Under a carrier that the parcel was not given, it is another system's with the same number. It can concern two, where
     * the provider has corrected one's carrier to the other's.
     */
    private static boolean concerns(ProviderEvent.ParcelUpdate update, ParcelStore.Candidate parcel) {
        String carrier = parcel.providerCarrier() == null ? parcel.askedCarrier() : parcel.providerCarrier();
        return parcel.id().equals(update.parcel())
                || carrier == null
                || update.carrier() == null
                || carrier.equals(update.carrier());
    }

    public void fold(Outbox.Relayed message) {
        outbox.consume(message, ids -> {
            Map<UUID, Parcel> locked = parcels.lock(ids).stream()
                    .collect(toMap(parcel -> parcel.key().id(), parcel -> parcel));
            for (UpdateStore.Stored stored : store.take(ids)) {
                Optional.ofNullable(locked.get(stored.placed().parcel())).ifPresent(parcel -> fold(parcel, stored));
            }
            ledger.save(locked.values());
        });
    }

    private void fold(Parcel parcel, UpdateStore.Stored stored) {
        Instant now = clock.instant();
        String account = parcel.key().account();
        Snapshot snapshot = stored.placed().update().snapshot();
        Optional<Instant> scannedBefore = parcel.whereabouts().map(Whereabouts::lastScanAt);
        boolean newer = new Hearing(parcel, now).push(stored.placed().update());
        // A first snapshot brings history, whose age says nothing of how fresh scans are.
        Optional<Instant> newScan = parcel.whereabouts()
                .map(Whereabouts::lastScanAt)
                .filter(at -> scannedBefore.filter(at::isAfter).isPresent());
        Database.afterCommit(() -> {
            meters.count(new Series(Measure.PARCEL_UPDATES, account, "", newer ? "newer" : "stale"), 1);
            meters.time(Measure.WEBHOOK_LAG, account, "", Duration.between(stored.receivedAt(), now));
            newScan.ifPresent(at -> meters.time(Measure.SCAN_AGE, account, "", Duration.between(at, now)));
        });
        if (snapshot != null && snapshot.status() == null) {
            alerts.raise(
                    Alert.Kind.UNMAPPED_EVENT,
                    account,
                    "A parcel has a status that the hub does not know; it is kept as provider_status");
        }
    }
}
