package dev.barid.shipment;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Scan;
import dev.barid.provider.Snapshot;
import dev.barid.provider.tracking.Destination;
import dev.barid.provider.tracking.Item;
import dev.barid.provider.tracking.Tracker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One number on one account, and the shipments that follow it. It holds what is wanted and what the provider has; the
 * next call follows from the two, so a stop, a push and a late reply may come in any order.
 */
public final class Parcel {

    /** Longer than providers retry a push. A "stopped" within it of a restart is the echo of the stop before. */
    private static final Duration ECHO = Duration.ofHours(2);

    public record Key(UUID id, String number, String account, int variant) {}

    final Key key;
    final Terms terms;
    final List<Shipment> followers = new ArrayList<>();

    /** Whose turn, in which class, its registration takes. A shared one takes nobody's, so no tenant's pause holds it. */
    String tenant = "";

    TrafficClass trafficClass = TrafficClass.BACKFILL;

    @Nullable
    String askedCarrier;

    /** Named while it was in a call, or by a second tenant, who must not decide for the first. Tried if detection fails. */
    @Nullable
    String spareCarrier;

    Destination destination = Destination.NONE;

    Presence presence = Presence.ABSENT;

    /** {@code NEEDS_CORRECTION} or {@code DEAD_LETTER}, while it waits for a person. */
    @Nullable
    Registration parked;

    @Nullable
    RegistrationReason reason;

    @Nullable
    String code;

    @Nullable
    String providerCarrier;

    @Nullable
    String providerId;

    int callsMade;

    @Nullable
    Instant registeredAt;

    boolean restartWanted;

    @Nullable
    Instant restartedAt;

    boolean lostBefore;

    @Nullable
    Whereabouts whereabouts;

    @Nullable
    Instant heardAt;

    @Nullable
    Instant syncedAt;

    @Nullable
    Instant refreshAt;

    @Nullable
    Effort effort;

    final List<List<Scan>> unsavedScans = new ArrayList<>();

    public Parcel(Key key, Terms terms) {
        this.key = key;
        this.terms = terms;
    }

    public Key key() {
        return key;
    }

    public TrafficClass trafficClass() {
        return trafficClass;
    }

    public Optional<Effort> effort() {
        return Optional.ofNullable(effort);
    }

    public Optional<Whereabouts> whereabouts() {
        return Optional.ofNullable(whereabouts);
    }

    public @Nullable String askedCarrier() {
        return askedCarrier;
    }

    public Destination destination() {
        return destination;
    }

    public Item item() {
        return new Item(key.id(), key.number(), carrier(), providerId, destination);
    }

    public @Nullable String carrier() {
        return providerCarrier == null ? askedCarrier : providerCarrier;
    }

    public @Nullable String carrierName() {
        return Optional.ofNullable(carrier()).map(terms.carrierName()).orElse(null);
    }

    public boolean hasCarrier(String carrier) {
        return carrier.equals(askedCarrier) || carrier.equals(providerCarrier);
    }

    public Optional<Shipment> followerOf(String follower) {
        return followers.stream()
                .filter(shipment -> shipment.tenant.equals(follower))
                .findFirst();
    }

    public boolean isFollowedBy(UUID shipment) {
        return followers.stream().anyMatch(follower -> follower.id.equals(shipment));
    }

    public boolean isParked() {
        return parked != null;
    }

    public Registration registration() {
        if (parked != null) {
            return parked;
        }
        boolean submitting = effort != null && effort.batch() != null && effort.errand() == Errand.REGISTER;
        return switch (presence) {
            case ABSENT -> submitting ? Registration.SUBMITTING : Registration.PENDING;
            case MAYBE -> Registration.UNKNOWN;
            case TRACKED -> Registration.REGISTERED;
            case STOPPED -> restartWanted ? Registration.PENDING : Registration.STOPPED;
        };
    }

    /** Nobody follows it and no provider has it, so it can become any carrier's. */
    public boolean isBlank() {
        return followers.isEmpty() && isUnsent();
    }

    private boolean isUnsent() {
        return presence == Presence.ABSENT && (effort == null || effort.batch() == null);
    }

    /** Takes on a shipment, or hears from one again. Details that it lacked give a refused parcel another try. */
    public void follow(Shipment shipment, @Nullable String carrier, Destination to, Instant now) {
        if (isBlank()) {
            askedCarrier = null;
            providerCarrier = null;
            spareCarrier = null;
            destination = Destination.NONE;
        }
        Item before = item();
        if (askedCarrier == null
                && isUnsent()
                && (parked != null || followers.stream().allMatch(shipment::equals))) {
            askedCarrier = carrier;
        } else if (spareCarrier == null) {
            spareCarrier = carrier;
        }
        destination = parked == null ? destination.over(to) : to.over(destination);
        boolean isNew = !followers.contains(shipment);
        if (isNew) {
            restartWanted |= !isWanted() && mayHaveBeenToldToStop() && reason != RegistrationReason.STOPPED_BY_PROVIDER;
            followers.add(shipment);
            shipment.unsaved = true;
        }
        if (isNew || !item().equals(before)) {
            unpark();
        }
        plan(now);
    }

    /** For a shipment that turns out to be another parcel, or is to be tried anew. */
    public void letGo(Shipment shipment, Instant now) {
        followers.remove(shipment);
        plan(now);
    }

    public void redirect(Destination to) {
        destination = to;
    }

    public void stop(Shipment shipment, Instant now) {
        shipment.stop();
        plan(now);
    }

    /** Asks the provider even if the hub believes it to be tracking, as the news of a stop can be lost. */
    public void restart(Shipment shipment, Instant now) {
        shipment.resume(now);
        restartWanted |= presence == Presence.TRACKED || presence == Presence.STOPPED;
        plan(now);
    }

    private boolean mayHaveBeenToldToStop() {
        return presence == Presence.STOPPED
                || (effort != null
                        && effort.errand() == Errand.STOP
                        && (effort.batch() != null || effort.tries().maybeSent()));
    }

    public void replay(Instant now) {
        unpark();
        plan(now);
    }

    private void unpark() {
        if (parked != null) {
            parked = null;
            explain(null, null);
        }
    }

    /** A registration has waited for as long as it may. */
    public void expire(Instant now) {
        park(Registration.DEAD_LETTER, RegistrationReason.TOO_OLD, code);
        plan(now);
    }

    /** The provider gave up on a push. */
    public void missedPush(@Nullable Instant at, Instant now) {
        if (at == null || syncedAt == null || syncedAt.isBefore(at)) {
            refreshAt = now;
            plan(now);
        }
    }

    /** Returns whether it was newer than all before it. */
    public boolean hear(ProviderEvent.ParcelUpdate update, Instant now) {
        // Any push proves a registration, whatever became of the call.
        confirm(providerCarrier == null ? update.carrier() : providerCarrier, update.providerId(), now);
        boolean newer = update.snapshot() == null || learn(update.snapshot(), now);
        boolean isEcho = restartWanted || (restartedAt != null && now.isBefore(restartedAt.plus(ECHO)));
        if (update.stopped() && newer && !isEcho && presence == Presence.TRACKED) {
            presence = Presence.STOPPED;
            explain(isWanted() ? RegistrationReason.STOPPED_BY_PROVIDER : RegistrationReason.STOPPED, null);
        }
        plan(now);
        return newer;
    }

    void confirm(@Nullable String carrier, @Nullable String id, Instant now) {
        providerCarrier = carrier == null ? providerCarrier : carrier;
        providerId = id == null ? providerId : id;
        if (presence == Presence.ABSENT || presence == Presence.MAYBE) {
            presence = Presence.TRACKED;
            parked = null;
            explain(null, null);
            registeredAt = now;
            heard(now);
        }
    }

    @CanIgnoreReturnValue
    boolean learn(Snapshot snapshot, Instant now) {
        Whereabouts reported = Whereabouts.of(snapshot);
        if (whereabouts != null && !reported.isNewerThan(whereabouts)) {
            return false;
        }
        boolean isNews = whereabouts == null || reported.isNewsAfter(whereabouts);
        whereabouts = whereabouts == null ? reported : reported.following(whereabouts);
        syncedAt = now;
        unsavedScans.add(snapshot.scans());
        if (isNews) {
            heard(now);
        }
        return true;
    }

    void heard(Instant now) {
        heardAt = now;
        watch(now);
    }

    void watch(Instant now) {
        refreshAt = whereabouts != null && whereabouts.isAtItsEnd()
                ? null
                : terms.nextLookUp(requireNonNullElse(heardAt, now), now);
    }

    void park(Registration state, RegistrationReason why, @Nullable String providerCode) {
        parked = state;
        explain(why, providerCode);
    }

    void explain(@Nullable RegistrationReason why, @Nullable String providerCode) {
        reason = why;
        code = providerCode;
    }

    /** Ends every change: works out the next call, and lets the followers see where things stand. */
    void plan(Instant now) {
        if (!isWanted()) {
            restartWanted = false;
            if (parked != null && presence == Presence.MAYBE) {
                // It is not worth asking for ever. A restart finds out.
                presence = Presence.STOPPED;
            }
            unpark();
        }
        takeTheMostUrgentTurn(now);
        if (effort == null || effort.batch() == null) {
            effort = effortFor(needed(), now);
        }
        followers.forEach(shipment -> shipment.see(registration(), whereabouts));
    }

    private void takeTheMostUrgentTurn(Instant now) {
        followers.stream()
                .filter(shipment -> !shipment.stopped)
                .min(comparing(Shipment::trafficClass).thenComparing(Shipment::id))
                .ifPresent(first -> {
                    if (effort != null
                            && effort.errand().isRegistering()
                            && first.trafficClass.compareTo(trafficClass) < 0) {
                        // Its wait as a backfill is no part of how long live work waits.
                        effort = new Effort(
                                effort.errand(), now, effort.dueAt(), effort.tries(), effort.cohort(), effort.batch());
                    }
                    tenant = followers.stream().filter(other -> !other.stopped).count() > 1
                            ? Pile.NO_TENANT
                            : first.tenant;
                    trafficClass = first.trafficClass;
                });
    }

    private boolean isWanted() {
        return followers.stream().anyMatch(shipment -> !shipment.stopped);
    }

    private @Nullable Errand needed() {
        if (parked != null) {
            return null;
        }
        if (restartWanted) {
            return Errand.RESTART;
        }
        return switch (presence) {
            case ABSENT -> isWanted() ? Errand.REGISTER : null;
            // Only under the same carrier is a second call sure to be "already registered", and free.
            case MAYBE -> isWanted() && askedCarrier != null ? Errand.REGISTER : Errand.SETTLE;
            case TRACKED -> isWanted() ? refreshIfWatched() : terms.stops() ? Errand.STOP : null;
            case STOPPED -> null;
        };
    }

    private @Nullable Errand refreshIfWatched() {
        return refreshAt == null ? null : Errand.REFRESH;
    }

    private @Nullable Effort effortFor(@Nullable Errand errand, Instant now) {
        if (errand == null) {
            return null;
        }
        Effort next = effort != null
                        && (effort.errand() == errand || (effort.errand().isRegistering() && errand.isRegistering()))
                ? effort.as(errand)
                : Effort.begin(errand, now);
        return errand == Errand.REFRESH ? next.dueAt(requireNonNull(refreshAt)) : next;
    }

    /** Look-ups and the like are the hub's own business, and take no tenant's turn. */
    public Optional<Lane> lane() {
        return effort().map(next ->
                new Lane(Tracker.WORK, next.errand() == Errand.REGISTER ? trafficClass : TrafficClass.RECONCILE));
    }
}
