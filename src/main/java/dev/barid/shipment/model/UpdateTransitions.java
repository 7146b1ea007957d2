package dev.barid.shipment.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state changes of a parcel on a tracking update, from a push or a reply, and the scheduling of look-ups. */
public record UpdateTransitions(Parcel parcel, Instant now) {

    /** Longer than providers retry a push. A "stopped" push this soon after a restart is about the previous stop. */
    private static final Duration STALE_STOP_WINDOW = Duration.ofHours(2);

    /** Returns whether the push was newer than everything known before. */
    public boolean applyPush(ProviderEvent.ParcelUpdate update) {
        // Any push proves that the parcel is registered, whatever became of the registration call.
        confirmRegistered(
                parcel.providerCarrier == null ? update.carrier() : parcel.providerCarrier, update.providerId());
        boolean newer = update.snapshot() == null || applySnapshot(update.snapshot());
        if (update.stopped() && newer && !mayBeStaleStop()) {
            markStoppedByProvider();
        }
        parcel.plan(now);
        return newer;
    }

    void markStoppedByProvider() {
        if (parcel.providerState == ProviderState.TRACKED) {
            parcel.providerState = ProviderState.STOPPED;
            parcel.restartWanted |= new NumberReuse(parcel, now).inheritsStop();
            parcel.setReason(
                    parcel.hasActiveShipments() ? RegistrationReason.STOPPED_BY_PROVIDER : RegistrationReason.STOPPED,
                    null);
        }
    }

    private boolean mayBeStaleStop() {
        return parcel.restartWanted
                || (parcel.restartedAt != null && now.isBefore(parcel.restartedAt.plus(STALE_STOP_WINDOW)));
    }

    /** Schedules a look-up for a push that the provider failed to deliver, unless newer data has come since. */
    public void lookUpAfterMissedPush(@Nullable Instant at) {
        if (at == null || parcel.syncedAt == null || parcel.syncedAt.isBefore(at)) {
            parcel.refreshAt = now;
            parcel.plan(now);
        }
    }

    void confirmRegistered(@Nullable String carrier, @Nullable String id) {
        parcel.providerCarrier = carrier == null ? parcel.providerCarrier : carrier;
        parcel.providerId = id == null ? parcel.providerId : id;
        if (parcel.providerState == ProviderState.ABSENT || parcel.providerState == ProviderState.MAYBE) {
            parcel.providerState = ProviderState.TRACKED;
            parcel.parked = null;
            parcel.setReason(null, null);
            parcel.registeredAt = now;
            markUpdated();
        }
    }

    @CanIgnoreReturnValue
    boolean applySnapshot(TrackingSnapshot snapshot) {
        var reuse = new NumberReuse(parcel, now);
        reuse.applyForeignPostalCode(snapshot);
        reuse.joinEarlierParcelIfNoOtherCame(snapshot);
        if (reuse.revealsOwnParcel(snapshot)) {
            parcel.scansAfter = requireNonNull(parcel.tracking).lastScanAt();
            parcel.tracking = null;
            parcel.unsavedScans.clear();
            parcel.shipments.forEach(shipment -> shipment.publishedStatus = null);
        }
        Optional<TrackingSnapshot> own = reuse.ownPart(snapshot);
        return own.isPresent() && applyOwnSnapshot(own.get());
    }

    private boolean applyOwnSnapshot(TrackingSnapshot snapshot) {
        TrackingStatus known = parcel.tracking;
        TrackingStatus reported = TrackingStatus.of(snapshot);
        if (known != null && !reported.isNewerThan(known)) {
            return false;
        }
        parcel.tracking = known == null ? reported : reported.continuing(known);
        if (known == null || !known.reached().delivered()) {
            parcel.uncountedTransit = Transit.of(parcel.tracking);
        }
        if (known != null
                && known.isStepBack()
                && !parcel.tracking.isStepBack()
                && known.status() == parcel.tracking.status()) {
            // The status that a late scan reported too early has now really been reached, so publish it again.
            parcel.shipments.stream()
                    .filter(shipment -> shipment.publishedStatus == known.status())
                    .forEach(shipment ->
                            shipment.publishedStatus = known.reached().status());
        }
        parcel.syncedAt = now;
        parcel.unsavedScans.add(snapshot.scans());
        if (known == null || reported.differsFrom(known)) {
            markUpdated();
        }
        return true;
    }

    void markUpdated() {
        parcel.lastUpdateAt = now;
        scheduleLookUp();
    }

    void scheduleLookUp() {
        parcel.refreshAt = parcel.tracking != null && parcel.tracking.isFinal()
                ? null
                : parcel.settings.nextLookUp(requireNonNullElse(parcel.lastUpdateAt, now), now);
    }
}
