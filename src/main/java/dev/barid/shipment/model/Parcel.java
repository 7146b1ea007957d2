package dev.barid.shipment.model;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.queue.Lane;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One parcel on one account, and the shipments that follow it. It holds what is wanted and what the provider has; the
 * next call follows from the two, so a stop, a push and a late reply may come in any order. {@link CallTransitions} applies
 * a call's answer to it, {@link UpdateTransitions} the provider's news, and {@link OperationPlanner} works out that next call.
 */
public final class Parcel {

    public record Key(UUID id, String number, String account, int variant) {}

    public final Key key;
    public final ParcelSettings settings;
    public final List<Shipment> shipments = new ArrayList<>();

    /** Whose turn, in which class, its registration takes. A shared one takes nobody's, so no tenant's pause holds it. */
    String tenant = BacklogKey.NO_TENANT;

    public TrafficClass trafficClass = TrafficClass.BACKFILL;

    @Nullable
    String requestedCarrier;

    /** Named while it was in a call, or by a second tenant, who must not decide for the first. Tried if detection fails. */
    @Nullable
    String fallbackCarrier;

    /** What the provider is sent. It stays as it is once the provider may have it. */
    Destination destination = Destination.NONE;

    boolean postalCodeErased;

    /** A later parcel has taken its number and its registration. */
    boolean superseded;

    /** Scans up to this time are an earlier parcel's. */
    public @Nullable Instant scansAfter;

    public ProviderState providerState = ProviderState.ABSENT;

    /** {@code NEEDS_CORRECTION} or {@code DEAD_LETTER}, while it waits for a person. */
    @Nullable
    Registration parked;

    public @Nullable RegistrationReason reason;

    public @Nullable String providerCode;

    @Nullable
    String providerCarrier;

    @Nullable
    String providerId;

    public int callsMade;

    public @Nullable Instant registeredAt;

    boolean restartWanted;

    @Nullable
    Instant restartedAt;

    boolean lostBefore;

    @Nullable
    TrackingStatus tracking;

    @Nullable
    Instant lastUpdateAt;

    @Nullable
    Instant syncedAt;

    @Nullable
    Instant refreshAt;

    @Nullable
    PendingOperation pending;

    public final List<List<CarrierScan>> unsavedScans = new ArrayList<>();

    public Parcel(Key key, ParcelSettings settings) {
        this.key = key;
        this.settings = settings;
    }

    public Key key() {
        return key;
    }

    public TrafficClass trafficClass() {
        return trafficClass;
    }

    public Optional<PendingOperation> pending() {
        return Optional.ofNullable(pending);
    }

    public Optional<TrackingStatus> tracking() {
        return Optional.ofNullable(tracking);
    }

    public @Nullable String requestedCarrier() {
        return requestedCarrier;
    }

    /** A shipment that was stored before each had its own destination shares the parcel's. */
    public Destination destinationOf(Shipment shipment) {
        return shipment.unlocked && destination.postalCode() != null
                ? shipment.destination.withDefaults(destination)
                : shipment.destination;
    }

    public TrackingItem item() {
        return new TrackingItem(key.id(), key.number(), carrier(), providerId, destination);
    }

    public @Nullable String carrier() {
        return providerCarrier == null ? requestedCarrier : providerCarrier;
    }

    public boolean hasCarrier(String carrier) {
        return carrier.equals(requestedCarrier) || carrier.equals(providerCarrier);
    }

    public List<Shipment> shipmentsOf(String follower) {
        return shipments.stream()
                .filter(shipment -> shipment.tenant.equals(follower))
                .toList();
    }

    public Optional<Shipment> findShipment(UUID id) {
        return shipments.stream().filter(shipment -> shipment.id.equals(id)).findFirst();
    }

    public boolean isSuperseded() {
        return superseded;
    }

    /** Whether it was refused for a number or carrier that another shipment need not share. */
    public boolean hasBadNumberOrCarrier() {
        return parked == Registration.NEEDS_CORRECTION && reason != RegistrationReason.DETAILS_REQUIRED;
    }

    /** Whether the provider is given a postal code, without which a carrier may show nothing. */
    boolean isLocked() {
        return destination.postalCode() != null || postalCodeErased;
    }

    boolean isUnlockedFor(String follower) {
        return shipmentsOf(follower).stream().anyMatch(shipment -> shipment.unlocked);
    }

    /** One that a second tenant supplied, or that came during a call. It is tried if the carrier wants one. */
    Optional<Destination> fallbackPostalCode() {
        return shipments.stream()
                .map(shipment -> shipment.destination)
                .filter(own -> own.postalCode() != null && destination.postalCode() == null)
                .findFirst();
    }

    /** A tenant that lacks the postal code is asked for it, as the provider would ask. */
    private boolean isWithheldFrom(Shipment shipment) {
        return !shipment.unlocked && (providerState == ProviderState.TRACKED || providerState == ProviderState.STOPPED);
    }

    Registration registrationFor(Shipment shipment) {
        return isWithheldFrom(shipment) && !superseded ? Registration.NEEDS_CORRECTION : registration();
    }

    public @Nullable RegistrationReason reasonFor(Shipment shipment) {
        if (shipment.stopped) {
            return RegistrationReason.STOPPED;
        }
        if (superseded) {
            return RegistrationReason.NUMBER_REUSED;
        }
        return isWithheldFrom(shipment) ? RegistrationReason.DETAILS_REQUIRED : restartWanted ? null : reason;
    }

    public @Nullable TrackingStatus trackingFor(Shipment shipment) {
        return shipment.unlocked ? tracking : null;
    }

    public @Nullable String carrierNameFor(Shipment shipment) {
        return shipment.unlocked && carrier() != null ? settings.carrierName().apply(carrier()) : null;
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
        boolean submitting =
                pending != null && pending.batch() != null && pending.operation() == ParcelOperation.REGISTER;
        return switch (providerState) {
            case ABSENT -> submitting ? Registration.SUBMITTING : Registration.PENDING;
            case OBSOLETE -> Registration.PENDING;
            case MAYBE -> Registration.UNKNOWN;
            case TRACKED -> Registration.REGISTERED;
            case STOPPED -> restartWanted ? Registration.PENDING : Registration.STOPPED;
        };
    }

    /** Nobody follows it and no provider has it, so it can become any carrier's. */
    public boolean isUnused() {
        return shipments.isEmpty() && isUnsent();
    }

    public boolean isUnsent() {
        return providerState == ProviderState.ABSENT && (pending == null || pending.batch() == null);
    }

    /** Takes on a shipment, or hears from one again. Details that it lacked give a refused parcel another try. */
    public void attach(Shipment shipment, @Nullable String carrier, Destination to, Instant now) {
        if (isUnused()) {
            requestedCarrier = null;
            providerCarrier = null;
            fallbackCarrier = null;
            destination = Destination.NONE;
            postalCodeErased = false;
        }
        TrackingItem before = item();
        boolean decides = parked != null || shipments.stream().allMatch(other -> other.tenant.equals(shipment.tenant));
        if (requestedCarrier == null && isUnsent() && decides) {
            requestedCarrier = carrier;
        } else if (fallbackCarrier == null) {
            fallbackCarrier = carrier;
        }
        boolean refused = parked != null || isWithheldFrom(shipment);
        shipment.setDestination(
                refused ? to.withDefaults(shipment.destination) : shipment.destination.withDefaults(to));
        if (decides && (isUnsent() || providerState == ProviderState.OBSOLETE)) {
            changeDestination(parked == null ? destination.withDefaults(to) : to.withDefaults(destination));
        }
        boolean isNew = !shipments.contains(shipment);
        if (isNew) {
            restartWanted |=
                    !hasActiveShipments() && mayHaveBeenStopped() && reason != RegistrationReason.STOPPED_BY_PROVIDER;
            shipments.add(shipment);
            shipment.unsaved = true;
        }
        if (isNew || !item().equals(before)) {
            unpark();
        }
        plan(now);
    }

    /** For a shipment that turns out to be another parcel, or is to be tried anew. */
    public void detach(Shipment shipment, Instant now) {
        shipments.remove(shipment);
        if (isUnsent() && shipments.stream().noneMatch(other -> other.unlocked)) {
            changeDestination(Destination.NONE);
        }
        plan(now);
    }

    void changeDestination(Destination to) {
        if (to.postalCode() != null && !to.hasPostalCodeOf(destination)) {
            shipments.forEach(shipment -> shipment.setUnlocked(false));
        }
        destination = to;
    }

    /** What the postal code has unlocked at the provider stays closed to other tenants. */
    public void eraseDestination() {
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
        restartWanted |= providerState == ProviderState.TRACKED || providerState == ProviderState.STOPPED;
        plan(now);
    }

    private boolean mayHaveBeenStopped() {
        return providerState == ProviderState.STOPPED
                || (pending != null
                        && pending.operation() == ParcelOperation.STOP
                        && (pending.batch() != null || pending.attempts().maybeSent()));
    }

    public void replay(Instant now) {
        unpark();
        plan(now);
    }

    void unpark() {
        if (parked != null) {
            parked = null;
            setReason(null, null);
        }
    }

    /** A registration has waited for as long as it may. */
    public void expire(Instant now) {
        park(Registration.DEAD_LETTER, RegistrationReason.TOO_OLD, providerCode);
        plan(now);
    }

    void park(Registration state, RegistrationReason why, @Nullable String providerCode) {
        parked = state;
        setReason(why, providerCode);
    }

    void setReason(@Nullable RegistrationReason why, @Nullable String providerCode) {
        reason = why;
        this.providerCode = providerCode;
    }

    /** Ends every change. */
    void plan(Instant now) {
        new OperationPlanner(this, now).run();
    }

    boolean hasActiveShipments() {
        return shipments.stream().anyMatch(shipment -> !shipment.stopped);
    }

    /** Look-ups and the like are the hub's own business, and take no tenant's turn. */
    public Optional<Lane> lane() {
        return pending()
                .map(next -> new Lane(
                        Tracker.WORK_KIND,
                        next.operation() == ParcelOperation.REGISTER ? trafficClass : TrafficClass.RECONCILE));
    }
}
