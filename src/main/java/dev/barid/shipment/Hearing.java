package dev.barid.shipment;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Snapshot;
import java.time.Duration;
import java.time.Instant;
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
        if (update.stopped() && newer && !expectsEcho() && parcel.presence == Presence.TRACKED) {
            parcel.presence = Presence.STOPPED;
            parcel.explain(
                    parcel.isWanted() ? RegistrationReason.STOPPED_BY_PROVIDER : RegistrationReason.STOPPED, null);
        }
        parcel.plan(now);
        return newer;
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
        Whereabouts known = parcel.whereabouts;
        Whereabouts reported = Whereabouts.of(snapshot);
        if (known != null && !reported.isNewerThan(known)) {
            return false;
        }
        parcel.whereabouts = known == null ? reported : reported.following(known);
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
