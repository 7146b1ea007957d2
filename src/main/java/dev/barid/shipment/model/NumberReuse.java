package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.Destination;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps apart two parcels that have the same tracking number. Carriers reuse numbers, and a provider then holds the
 * scans of both parcels in one record. docs/shipments.md gives examples of these rules.
 */
public record NumberReuse(Parcel parcel, Instant now) {

    /** Providers stop tracking a parcel after this long without a scan. */
    private static final Duration MAX_TIME_WITHOUT_SCAN = Duration.ofDays(30);

    /** A live shipment is expected to be submitted no later than this after its parcel's last scan. */
    private static final Duration MAX_SUBMISSION_DELAY = Duration.ofDays(2);

    /** 17TRACK stops a record this long after a delivery, even if a later parcel has yet to be scanned. */
    private static final Duration TRACKED_AFTER_DELIVERY = Duration.ofDays(15);

    /** A shipment submitted just after a delivery waits this long for a scan that would show a later parcel. */
    private static final Duration WAIT_FOR_LATER_PARCEL = Duration.ofDays(1);

    /** Whether a new shipment with this parcel's number belongs to a later parcel. */
    public boolean isEarlierThan(Shipment shipment) {
        if (!isFinished()) {
            return false;
        }
        boolean seenByTenant = parcel.isUnlockedFor(shipment.tenant);
        if (shipment.trafficClass == TrafficClass.BACKFILL) {
            // Two imported orders can share a parcel that had finished before either was submitted.
            return seenByTenant && !hasNoScanSince(Ids.timeOf(parcel.id()));
        }
        return seenByTenant || parcel.tracking == null || hasNoScanSince(now.minus(MAX_SUBMISSION_DELAY));
    }

    private boolean isFinished() {
        return hasEnded()
                || hasNoScanSince(now.minus(MAX_TIME_WITHOUT_SCAN))
                || parcel.reason == RegistrationReason.STOPPED_BY_PROVIDER
                || parcel.reason == RegistrationReason.RESTART_USED
                || (parcel.tracking != null && parcel.tracking.isFinal());
    }

    private boolean hasEnded() {
        return parcel.tracking != null && parcel.tracking.hasEnded(parcel.settings);
    }

    private boolean hasNoScanSince(Instant time) {
        return parcel.tracking != null && parcel.tracking.hasNoScanSince(time);
    }

    /** Gives the registration to a later parcel. This one keeps its shipments and scans, but gets no updates. */
    public void handOverTo(Parcel later, Shipment first, Destination to) {
        later.requestedCarrier = parcel.requestedCarrier;
        later.providerCarrier = parcel.providerCarrier;
        later.providerId = parcel.providerId;
        later.scansAfter = scanCutoffFor(first);
        if (canReuseRecord(first, to)) {
            later.providerState = ProviderState.STOPPED;
            later.restartWanted = true;
            later.registeredAt = parcel.registeredAt;
            later.destination = to.only(detail -> !detail.isCredential())
                    .withDefaults(parcel.destination.only(CarrierDetail::isCredential));
            first.unlocked = true;
        } else {
            later.providerState = ProviderState.OBSOLETE;
        }
        parcel.superseded = true;
        parcel.plan(now);
    }

    /** Returns when the later parcel's scans begin, allowing for late scans of this one that the hub missed. */
    private Instant scanCutoffFor(Shipment first) {
        Instant lastScan = parcel.tracking()
                .map(TrackingStatus::lastScanAt)
                .orElse(Objects.requireNonNullElse(parcel.scansAfter, Instant.EPOCH));
        return first.trafficClass == TrafficClass.LIVE
                ? Collections.max(List.of(lastScan, now.minus(TRACKED_AFTER_DELIVERY)))
                : lastScan;
    }

    /** A record keeps its first details, and a carrier that needs them shows only the parcel that they describe. */
    private boolean canReuseRecord(Shipment first, Destination to) {
        boolean shippedOnAnotherDay = to.has(CarrierDetail.SHIP_DATE)
                && parcel.destination.has(CarrierDetail.SHIP_DATE)
                && !to.agreesOn(CarrierDetail.SHIP_DATE, parcel.destination);
        return !shippedOnAnotherDay
                && !parcel.credentialsErased
                && (to.hasCredentialsOf(parcel.destination)
                        || (to.credentials().isEmpty() && parcel.isUnlockedFor(first.tenant)));
    }

    /**
     * Handles a record whose postal code came from another parcel: one that retention has removed, or one submitted
     * under another carrier. If that parcel has finished, the record is replaced. Otherwise its scans are hidden from
     * tenants that lack the code.
     */
    void applyForeignPostalCode(TrackingSnapshot snapshot) {
        TrackingSnapshot.PostalCode recorded = snapshot.postalCode();
        if (recorded == null
                || recorded.parcel().equals(parcel.id())
                || parcel.scansAfter != null
                || (parcel.credentialsErased && parcel.tracking != null)) {
            return;
        }
        var theirs = new Destination(recorded.code(), null);
        if (parcel.destination.hasCredentialsOf(theirs)) {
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

    /** If no later scan has come, an order that was submitted just after a delivery was in the delivered parcel. */
    void joinEarlierParcelIfNoOtherCame(TrackingSnapshot snapshot) {
        if (parcel.tracking != null || parcel.scansAfter == null || snapshot.status() != ShipmentStatus.DELIVERED) {
            return;
        }
        TrackingSnapshot.PostalCode recorded = snapshot.postalCode();
        boolean goesElsewhere = recorded != null && recorded.parcel().equals(parcel.id());
        Instant deliveredAt = TrackingStatus.of(snapshot).statusAt();
        if (!goesElsewhere
                && deliveredAt != null
                && deliveredAt.isAfter(earliestOwnScan())
                && !deliveredAt.isAfter(parcel.scansAfter)
                && !now.isBefore(Ids.timeOf(parcel.id()).plus(WAIT_FOR_LATER_PARCEL))) {
            // Keep only the delivery: scans before it could belong to a still earlier parcel.
            parcel.scansAfter = deliveredAt.minusSeconds(1);
        }
    }

    /** Whether everything that the provider has reported for the number belongs to an earlier parcel. */
    boolean awaitsFirstScan() {
        return parcel.tracking == null ? parcel.scansAfter != null : endedBeforeSubmission();
    }

    /** Whether a stop by the provider belongs to the earlier parcel, so that this parcel needs a restart. */
    boolean inheritsStop() {
        return parcel.tracking == null
                && awaitsFirstScan()
                && now.isBefore(Ids.timeOf(parcel.id()).plus(TRACKED_AFTER_DELIVERY));
    }

    private boolean endedBeforeSubmission() {
        return parcel.trafficClass == TrafficClass.LIVE && hasEnded() && hasNoScanSince(earliestOwnScan());
    }

    private Instant earliestOwnScan() {
        return Ids.timeOf(parcel.id()).minus(MAX_SUBMISSION_DELAY);
    }

    /** Whether the snapshot shows that the status stored so far belongs to an earlier parcel. */
    boolean revealsOwnParcel(TrackingSnapshot snapshot) {
        return endedBeforeSubmission()
                && snapshot.status() != ShipmentStatus.EXCEPTION
                && !new Timeline(snapshot.scans())
                        .after(earliestOwnScan())
                        .scans()
                        .isEmpty();
    }

    /** Returns the part of a snapshot that is about this parcel, or empty if all of it is about another. */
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
            // If the carrier gives no times, only a status that starts over shows that this is another parcel.
            boolean timeless = all.after(Instant.MIN).scans().isEmpty();
            if (!timeless || (parcel.tracking == null && endsAParcel)) {
                return Optional.empty();
            }
        } else if (endsAParcel && all.has(snapshot.status()) && !own.has(snapshot.status())) {
            // The provider still reports the earlier parcel's status, so take the status of the newest scan.
            CarrierScan newest = scans.get(scans.size() - 1);
            return Optional.of(new TrackingSnapshot(
                            snapshot.asOf(),
                            newest.status(),
                            Objects.toString(newest.subStatus(), ""),
                            newest.subStatus(),
                            scans)
                    .withEstimate(snapshot.estimate()));
        }
        return Optional.of(new TrackingSnapshot(
                        snapshot.asOf(), snapshot.status(), snapshot.providerStatus(), snapshot.subStatus(), scans)
                .withEstimate(snapshot.estimate()));
    }

    /** Whether, well after this parcel's end, a new label was made or the carrier began a new history. */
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
