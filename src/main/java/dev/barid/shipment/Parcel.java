package dev.barid.shipment;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.provider.Scan;
import dev.barid.provider.tracking.Destination;
import dev.barid.provider.tracking.Item;
import dev.barid.provider.tracking.Tracker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One parcel on one account, and the shipments that follow it. It holds what is wanted and what the provider has; the
 * next call follows from the two, so a stop, a push and a late reply may come in any order. {@link Passage} applies
 * a call's answer to it, {@link Hearing} the provider's news, and {@link Planning} works out that next call.
 */
public final class Parcel {

    public record Key(UUID id, String number, String account, int variant) {}

    final Key key;
    final Terms terms;
    final List<Shipment> followers = new ArrayList<>();

    /** Whose turn, in which class, its registration takes. A shared one takes nobody's, so no tenant's pause holds it. */
    String tenant = Pile.NO_TENANT;

    TrafficClass trafficClass = TrafficClass.BACKFILL;

    @Nullable
    String askedCarrier;

    /** Named while it was in a call, or by a second tenant, who must not decide for the first. Tried if detection fails. */
    @Nullable
    String spareCarrier;

    /** What the provider is sent. It stays as it is once the provider may have it. */
    Destination destination = Destination.NONE;

    boolean postalCodeErased;

    /** A later parcel has taken its number and its registration. */
    boolean superseded;

    /** Scans up to this time are an earlier parcel's. */
    @Nullable
    Instant scansAfter;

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

    /** A shipment that was stored before each had its own destination shares the parcel's. */
    public Destination destinationOf(Shipment shipment) {
        return shipment.unlocked && destination.postalCode() != null
                ? shipment.destination.over(destination)
                : shipment.destination;
    }

    public Item item() {
        return new Item(key.id(), key.number(), carrier(), providerId, destination);
    }

    public @Nullable String carrier() {
        return providerCarrier == null ? askedCarrier : providerCarrier;
    }

    public boolean hasCarrier(String carrier) {
        return carrier.equals(askedCarrier) || carrier.equals(providerCarrier);
    }

    public List<Shipment> followersOf(String follower) {
        return followers.stream()
                .filter(shipment -> shipment.tenant.equals(follower))
                .toList();
    }

    public Optional<Shipment> follower(UUID id) {
        return followers.stream().filter(shipment -> shipment.id.equals(id)).findFirst();
    }

    public boolean isSuperseded() {
        return superseded;
    }

    /** Whether it was refused for a number or carrier that another shipment need not share. */
    public boolean isMisnamed() {
        return parked == Registration.NEEDS_CORRECTION && reason != RegistrationReason.DETAILS_REQUIRED;
    }

    /** Whether the provider is given a postal code, without which a carrier may show nothing. */
    boolean isLocked() {
        return destination.postalCode() != null || postalCodeErased;
    }

    boolean isUnlockedFor(String follower) {
        return followersOf(follower).stream().anyMatch(shipment -> shipment.unlocked);
    }

    /** One that a second tenant supplied, or that came during a call. It is tried if the carrier wants one. */
    Optional<Destination> sparePostalCode() {
        return followers.stream()
                .map(shipment -> shipment.destination)
                .filter(own -> own.postalCode() != null && destination.postalCode() == null)
                .findFirst();
    }

    /** A tenant that lacks the postal code is asked for it, as the provider would ask. */
    private boolean isWithheldFrom(Shipment shipment) {
        return !shipment.unlocked && (presence == Presence.TRACKED || presence == Presence.STOPPED);
    }

    Registration registrationFor(Shipment shipment) {
        return isWithheldFrom(shipment) && !superseded ? Registration.NEEDS_CORRECTION : registration();
    }

    @Nullable
    RegistrationReason reasonFor(Shipment shipment) {
        if (shipment.stopped) {
            return RegistrationReason.STOPPED;
        }
        if (superseded) {
            return RegistrationReason.NUMBER_REUSED;
        }
        return isWithheldFrom(shipment) ? RegistrationReason.DETAILS_REQUIRED : restartWanted ? null : reason;
    }

    @Nullable
    Whereabouts whereaboutsFor(Shipment shipment) {
        return shipment.unlocked ? whereabouts : null;
    }

    @Nullable
    String carrierNameFor(Shipment shipment) {
        return shipment.unlocked && carrier() != null ? terms.carrierName().apply(carrier()) : null;
    }

    public boolean isParked() {
        return parked != null;
    }

    public Registration registration() {
        if (superseded) {
            return Registration.STOPPED;
        }
        if (parked != null) {
            return parked;
        }
        boolean submitting = effort != null && effort.batch() != null && effort.errand() == Errand.REGISTER;
        return switch (presence) {
            case ABSENT -> submitting ? Registration.SUBMITTING : Registration.PENDING;
            case OBSOLETE -> Registration.PENDING;
            case MAYBE -> Registration.UNKNOWN;
            case TRACKED -> Registration.REGISTERED;
            case STOPPED -> restartWanted ? Registration.PENDING : Registration.STOPPED;
        };
    }

    /** Nobody follows it and no provider has it, so it can become any carrier's. */
    public boolean isBlank() {
        return followers.isEmpty() && isUnsent();
    }

    public boolean isUnsent() {
        return presence == Presence.ABSENT && (effort == null || effort.batch() == null);
    }

    /** Takes on a shipment, or hears from one again. Details that it lacked give a refused parcel another try. */
    public void follow(Shipment shipment, @Nullable String carrier, Destination to, Instant now) {
        if (isBlank()) {
            askedCarrier = null;
            providerCarrier = null;
            spareCarrier = null;
            destination = Destination.NONE;
            postalCodeErased = false;
        }
        Item before = item();
        boolean decides = parked != null || followers.stream().allMatch(other -> other.tenant.equals(shipment.tenant));
        if (askedCarrier == null && isUnsent() && decides) {
            askedCarrier = carrier;
        } else if (spareCarrier == null) {
            spareCarrier = carrier;
        }
        boolean refused = parked != null || isWithheldFrom(shipment);
        shipment.setDestination(refused ? to.over(shipment.destination) : shipment.destination.over(to));
        if (decides && (isUnsent() || presence == Presence.OBSOLETE)) {
            redirect(parked == null ? destination.over(to) : to.over(destination));
        }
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
        if (isUnsent() && followers.stream().noneMatch(other -> other.unlocked)) {
            redirect(Destination.NONE);
        }
        plan(now);
    }

    void redirect(Destination to) {
        if (to.postalCode() != null && !to.hasPostalCodeOf(destination)) {
            followers.forEach(shipment -> shipment.setUnlocked(false));
        }
        destination = to;
    }

    /** What the postal code has unlocked at the provider stays closed to other tenants. */
    void eraseDestination() {
        postalCodeErased = isLocked() && !isUnsent();
        destination = Destination.NONE;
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

    void unpark() {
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

    void park(Registration state, RegistrationReason why, @Nullable String providerCode) {
        parked = state;
        explain(why, providerCode);
    }

    void explain(@Nullable RegistrationReason why, @Nullable String providerCode) {
        reason = why;
        code = providerCode;
    }

    /** Ends every change. */
    void plan(Instant now) {
        new Planning(this, now).run();
    }

    boolean isWanted() {
        return followers.stream().anyMatch(shipment -> !shipment.stopped);
    }

    /** Look-ups and the like are the hub's own business, and take no tenant's turn. */
    public Optional<Lane> lane() {
        return effort().map(next ->
                new Lane(Tracker.WORK, next.errand() == Errand.REGISTER ? trafficClass : TrafficClass.RECONCILE));
    }
}
