package dev.barid.shipment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a provider's news does to a parcel, whether a push or a reply brought it, and when to ask if no more comes. */
public record Hearing(Parcel parcel, Instant now) {

    /** Longer than providers retry a push. A "stopped" within it of a restart is the echo of the stop before. */
    private static final Duration ECHO = Duration.ofHours(2);

    /** Returns whether it was newer than all before it. */
    public boolean push(ProviderEvent.ParcelUpdate update) {
        // Any push proves a registration, whatever became of the call.
        confirm(parcel.providerCarrier == null ? update.carrier() : parcel.providerCarrier, update.providerId());
        boolean newer = update.snapshot() == null || learn(update.snapshot());
        if (update.stopped() && newer && !expectsEcho()) {
            stopped();
        }
        parcel.plan(now);
        return newer;
    }

    /** The provider no longer tracks it. */
    void stopped() {
        if (parcel.presence == Presence.TRACKED) {
            parcel.presence = Presence.STOPPED;
            parcel.restartWanted |= new NumberReuse(parcel, now).inheritsStop();
            parcel.explain(
                    parcel.isWanted() ? RegistrationReason.STOPPED_BY_PROVIDER : RegistrationReason.STOPPED, null);
        }
    }

    private boolean expectsEcho() {
        return parcel.restartWanted || (parcel.restartedAt != null && now.isBefore(parcel.restartedAt.plus(ECHO)));
    }

    /** The provider gave up on a push. */
    public void missedPush(@Nullable Instant at) {
        if (at == null || parcel.syncedAt == null || parcel.syncedAt.isBefore(at)) {
            parcel.refreshAt = now;
            parcel.plan(now);
        }
    }

    void confirm(@Nullable String carrier, @Nullable String id) {
        parcel.providerCarrier = carrier == null ? parcel.providerCarrier : carrier;
        parcel.providerId = id == null ? parcel.providerId : id;
        if (parcel.presence == Presence.ABSENT || parcel.presence == Presence.MAYBE) {
            parcel.presence = Presence.TRACKED;
            parcel.parked = null;
            parcel.explain(null, null);
            parcel.registeredAt = now;
            heard();
        }
    }

    @CanIgnoreReturnValue
    boolean learn(Snapshot snapshot) {
        var reuse = new NumberReuse(parcel, now);
        reuse.heedAnothersPostalCode(snapshot);
        reuse.joinEarlierParcelIfNoOtherCame(snapshot);
        if (reuse.revealsOwnParcel(snapshot)) {
            parcel.scansAfter = requireNonNull(parcel.whereabouts).lastScanAt();
            parcel.whereabouts = null;
            parcel.unsavedScans.clear();
            parcel.followers.forEach(shipment -> shipment.told = null);
        }
        Optional<Snapshot> own = reuse.ownPart(snapshot);
        return own.isPresent() && learnOwn(own.get());
    }

    private boolean learnOwn(Snapshot snapshot) {
        Whereabouts known = parcel.whereabouts;
        Whereabouts reported = Whereabouts.of(snapshot);
        if (known != null && !reported.isNewerThan(known)) {
            return false;
        }
        parcel.whereabouts = known == null ? reported : reported.following(known);
        if (known != null
                && known.isStepBack()
                && !parcel.whereabouts.isStepBack()
                && known.status() == parcel.whereabouts.status()) {
            // What a late scan had claimed has now really happened, and is news.
            parcel.followers.stream()
                    .filter(shipment -> shipment.told == known.status())
                    .forEach(shipment -> shipment.told = known.reached().status());
        }
        parcel.syncedAt = now;
        parcel.unsavedScans.add(snapshot.scans());
        if (known == null || reported.isNewsAfter(known)) {
            heard();
        }
        return true;
    }

    void heard() {
        parcel.heardAt = now;
        watch();
    }

    void watch() {
        parcel.refreshAt = parcel.whereabouts != null && parcel.whereabouts.isAtItsEnd()
                ? null
                : parcel.terms.nextLookUp(requireNonNullElse(parcel.heardAt, now), now);
    }
}
