package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.Destination;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Carriers use a number again, and providers then hold both parcels as one record. These rules keep the two apart. */
public record NumberReuse(Parcel parcel, Instant now) {

    /** Providers give a parcel up after this long with no scan. */
    private static final Duration MAX_TIME_WITHOUT_SCAN = Duration.ofDays(30);

    /** How long after its parcel's last scan a live shipment may still be sent. */
    private static final Duration MAX_SUBMISSION_DELAY = Duration.ofDays(2);

    /** 17TRACK stops a record this long after a delivery, even if a later parcel has yet to be scanned. */
    private static final Duration TRACKED_AFTER_DELIVERY = Duration.ofDays(15);

    /** How long a shipment that came just after a delivery waits for a scan of a later parcel. */
    private static final Duration WAIT_FOR_LATER_PARCEL = Duration.ofDays(1);

    /** Whether a new shipment under this parcel's number is for a later parcel. */
    public boolean isEarlierThan(Shipment shipment) {
        if (!isFinished()) {
            return false;
        }
        boolean known = parcel.isUnlockedFor(shipment.tenant);
        if (shipment.trafficClass == TrafficClass.BACKFILL) {
            // Two orders of an import can share a parcel that was history before either came.
            return known && !hasNoScanSince(Ids.timeOf(parcel.key.id()));
        }
        return known || parcel.tracking == null || hasNoScanSince(now.minus(MAX_SUBMISSION_DELAY));
    }

    private boolean isFinished() {
        return hasEnded()
                || hasNoScanSince(now.minus(MAX_TIME_WITHOUT_SCAN))
                || parcel.reason == RegistrationReason.STOPPED_BY_PROVIDER
                || parcel.reason == RegistrationReason.RESTART_USED
                || (parcel.tracking != null && parcel.tracking.isFinal());
    }

    private boolean hasEnded() {
        TrackingStatus known = parcel.tracking;
        return known != null
                && (known.reached().delivered()
                        || (known.subStatus() != null
                                && parcel.settings.isReturned().test(known.subStatus())));
    }

    private boolean hasNoScanSince(Instant time) {
        return parcel.tracking != null && parcel.tracking.hasNoScanSince(time);
    }

    /** Gives the registration to a later parcel. This one keeps its shipments and scans, and hears no more. */
    public void handOverTo(Parcel later, Shipment first, Destination to) {
        later.requestedCarrier = parcel.requestedCarrier;
        later.providerCarrier = parcel.providerCarrier;
        later.providerId = parcel.providerId;
        later.scansAfter = scanCutoffFor(first);
        if (canReuseRecord(first, to)) {
            later.providerState = ProviderState.STOPPED;
            later.restartWanted = true;
            later.registeredAt = parcel.registeredAt;
            later.destination = parcel.destination;
            first.unlocked = true;
        } else {
            later.providerState = ProviderState.OBSOLETE;
        }
        parcel.superseded = true;
        parcel.plan(now);
    }

    /** The hub may have missed the last scans of a parcel that it had stopped following. */
    private Instant scanCutoffFor(Shipment first) {
        Instant lastScan = parcel.tracking()
                .map(TrackingStatus::lastScanAt)
                .orElse(Objects.requireNonNullElse(parcel.scansAfter, Instant.EPOCH));
        return first.trafficClass == TrafficClass.LIVE
                ? Collections.max(List.of(lastScan, now.minus(TRACKED_AFTER_DELIVERY)))
                : lastScan;
    }

    /** A provider keeps the postal code that it was first sent, and a carrier that wants one shows no other parcel. */
    private boolean canReuseRecord(Shipment first, Destination to) {
        return !parcel.isLocked()
                || to.hasPostalCodeOf(parcel.destination)
                || (to.postalCode() == null && !parcel.postalCodeErased && parcel.isUnlockedFor(first.tenant));
    }

    /**
     * The provider's record can be another parcel's: one that retention has removed, or one that was sent under another
     * carrier. What that one's postal code unlocks is closed to those who lack it, and a finished record is replaced.
     */
    void applyForeignPostalCode(TrackingSnapshot snapshot) {
        TrackingSnapshot.PostalCode held = snapshot.postalCode();
        if (held == null
                || held.parcel().equals(parcel.key.id())
                || parcel.scansAfter != null
                || (parcel.postalCodeErased && parcel.tracking != null)) {
            return;
        }
        var theirs = new Destination(held.code(), null);
        if (theirs.hasPostalCodeOf(parcel.destination)) {
            return;
        }
        TrackingStatus reported = TrackingStatus.of(snapshot);
        if (parcel.trafficClass == TrafficClass.LIVE
                && parcel.tracking == null
                && reported.isFinal()
                && reported.hasNoScanSince(earliestOwnScan())) {
            parcel.scansAfter = reported.lastScanAt();
            parcel.providerState = ProviderState.OBSOLETE;
        } else {
            parcel.changeDestination(theirs);
        }
    }

    /** An order that came just after a delivery, and that no later scan has followed, was in the delivered parcel. */
    void joinEarlierParcelIfNoOtherCame(TrackingSnapshot snapshot) {
        if (parcel.tracking != null || parcel.scansAfter == null || snapshot.status() != ShipmentStatus.DELIVERED) {
            return;
        }
        TrackingSnapshot.PostalCode held = snapshot.postalCode();
        boolean goesElsewhere = held != null && held.parcel().equals(parcel.key.id());
        Instant deliveredAt = TrackingStatus.of(snapshot).statusAt();
        if (!goesElsewhere
                && deliveredAt != null
                && deliveredAt.isAfter(earliestOwnScan())
                && !deliveredAt.isAfter(parcel.scansAfter)
                && !now.isBefore(Ids.timeOf(parcel.key.id()).plus(WAIT_FOR_LATER_PARCEL))) {
            // The scans before the delivery cannot be told from those of a still earlier parcel.
            parcel.scansAfter = deliveredAt.minusSeconds(1);
        }
    }

    /** Whether all that the provider has reported under the number is of an earlier parcel. */
    boolean awaitsFirstScan() {
        return parcel.tracking == null ? parcel.scansAfter != null : endedBeforeItWasSent();
    }

    /** Whether a stop by the provider is still the end of the earlier parcel's tracking. */
    boolean inheritsStop() {
        return parcel.tracking == null
                && awaitsFirstScan()
                && now.isBefore(Ids.timeOf(parcel.key.id()).plus(TRACKED_AFTER_DELIVERY));
    }

    private boolean endedBeforeItWasSent() {
        return parcel.trafficClass == TrafficClass.LIVE && hasEnded() && hasNoScanSince(earliestOwnScan());
    }

    private Instant earliestOwnScan() {
        return Ids.timeOf(parcel.key.id()).minus(MAX_SUBMISSION_DELAY);
    }

    /** Whether the snapshot shows that what the hub has heard so far was of an earlier parcel. */
    boolean revealsOwnParcel(TrackingSnapshot snapshot) {
        return endedBeforeItWasSent()
                && snapshot.status() != ShipmentStatus.EXCEPTION
                && !new Timeline(snapshot.scans())
                        .after(earliestOwnScan())
                        .scans()
                        .isEmpty();
    }

    /** The part of a snapshot that is about this parcel. Empty if it is all about an earlier or a later one. */
    Optional<TrackingSnapshot> ownPart(TrackingSnapshot snapshot) {
        if (parcel.superseded || parcel.providerState == ProviderState.OBSOLETE || isOfLaterParcel(snapshot)) {
            return Optional.empty();
        }
        if (parcel.scansAfter == null) {
            return Optional.of(snapshot);
        }
        var all = new Timeline(snapshot.scans());
        Timeline own = all.after(parcel.scansAfter);
        List<CarrierScan> scans = own.scans();
        boolean endsAParcel =
                snapshot.status() == ShipmentStatus.DELIVERED || snapshot.status() == ShipmentStatus.EXCEPTION;
        if (scans.isEmpty()) {
            // Where a carrier gives no times, only a status that starts over shows that the parcel is another.
            boolean timeless = all.after(Instant.MIN).scans().isEmpty();
            if (!timeless || (parcel.tracking == null && endsAParcel)) {
                return Optional.empty();
            }
        } else if (endsAParcel && all.has(snapshot.status()) && !own.has(snapshot.status())) {
            // The provider's verdict is still on the earlier parcel.
            CarrierScan newest = scans.get(scans.size() - 1);
            return Optional.of(new TrackingSnapshot(
                    snapshot.asOf(),
                    newest.status(),
                    Objects.toString(newest.subStatus(), ""),
                    newest.subStatus(),
                    scans));
        }
        return Optional.of(new TrackingSnapshot(
                snapshot.asOf(), snapshot.status(), snapshot.providerStatus(), snapshot.subStatus(), scans));
    }

    /** Well after this parcel's end, a new label has been made or the carrier has begun the history anew. */
    private boolean isOfLaterParcel(TrackingSnapshot snapshot) {
        Instant end = parcel.tracking().map(TrackingStatus::lastScanAt).orElse(null);
        if (end == null || !hasEnded()) {
            return false;
        }
        Timeline later = new Timeline(snapshot.scans()).after(end.plus(ParcelProgress.MAX_UPLOAD_DELAY));
        return later.has(ShipmentStatus.INFO_RECEIVED)
                || (!later.scans().isEmpty()
                        && later.scans().size() == snapshot.scans().size()
                        && snapshot.status() != ShipmentStatus.EXCEPTION);
    }
}
