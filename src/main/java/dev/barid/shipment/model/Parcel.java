package dev.barid.shipment.model;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.queue.DeadLetters.DeadLetter;
import dev.barid.queue.Lane;
import dev.barid.queue.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One tracking number on one provider account, with the shipments (orders) that it carries.
 *
 * <p>A parcel stores what its shipments need and what the provider has, and its next call follows from the two. So a
 * stop, a push and a late reply can come in any order. {@link CallTransitions} applies the result of a call,
 * {@link UpdateTransitions} applies tracking updates, and {@link OperationPlanner} works out the next call.
 */
public final class Parcel {
    /** The {@link #tenant} of a parcel that several tenants share, and of any call that registers nothing. */
    static final String NO_TENANT = "";

    /** @param variant tells apart the parcels that have one number on one account */
    public record Key(UUID id, String number, String account, int variant) {}

    private final Key key;
    final ParcelSettings settings;
    final List<Shipment> shipments = new ArrayList<>();

    /** The tenant whose fair share the registration uses. A shared parcel has none, so no tenant's pause holds it. */
    String tenant = NO_TENANT;

    TrafficClass trafficClass = TrafficClass.BACKFILL;

    @Nullable
    String requestedCarrier;

    /** Tried if detection fails. It came during a call, or from a second tenant, who may not choose the carrier. */
    @Nullable
    String fallbackCarrier;

    /** The destination that the provider is sent. It does not change once the provider may have it. */
    Destination destination = Destination.NONE;

    boolean credentialsErased;

    /** Whether a later parcel has taken over the number and the registration. */
    boolean superseded;

    /** Scans up to this time belong to an earlier parcel with the same number. */
    @Nullable
    Instant scansAfter;

    ProviderState providerState = ProviderState.ABSENT;

    /** {@code NEEDS_CORRECTION} or {@code DEAD_LETTER} while the parcel waits for a person, and otherwise null. */
    @Nullable
    Registration parked;

    @Nullable
    RegistrationReason reason;

    @Nullable
    String providerCode;

    /** The details that the provider named when it refused the parcel. */
    Set<CarrierDetail> missingDetails = Set.of();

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

    /** Whether a look-up has already found once that the provider had lost the registration. */
    boolean lostBefore;

    @Nullable
    TrackingStatus tracking;

    /** When the provider last reported something new. Look-ups are scheduled from this. */
    @Nullable
    Instant lastUpdateAt;

    /** When the stored status was last known to equal the provider's. */
    @Nullable
    Instant syncedAt;

    /** When the next look-up is due. */
    @Nullable
    Instant refreshAt;

    @Nullable
    PendingOperation pending;

    /** The pending operation's row in the queue, as it was last read or saved. */
    private @Nullable Work work;

    final List<List<CarrierScan>> unsavedScans = new ArrayList<>();

    /** Set by the update that first reports the delivery. */
    @Nullable
    Transit uncountedTransit;

    public Parcel(Key key, ParcelSettings settings) {
        this.key = key;
        this.settings = settings;
    }

    public Key key() {
        return key;
    }

    public UUID id() {
        return key.id();
    }

    public String number() {
        return key.number();
    }

    public String account() {
        return key.account();
    }

    public List<Shipment> shipments() {
        return Collections.unmodifiableList(shipments);
    }

    /** For the store, which reads a parcel's shipments after the parcel itself. */
    public void loadShipments(List<Shipment> stored) {
        shipments.addAll(stored);
        stored.forEach(shipment -> shipment.loadInto(this));
    }

    /** For the store, which also reads a parcel's work after the parcel itself. */
    public void loadWork(Work stored) {
        work = stored;
        pending = ParcelWork.pendingOf(stored);
    }

    /** For the store: makes {@link #work()} that of the operation which is pending now. */
    public void updateWork(Instant now) {
        work = pending == null ? null : ParcelWork.rowOf(this, pending, now);
    }

    public Optional<Work> work() {
        return Optional.ofNullable(work);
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

    /** A shipment that may see the parcel takes the parcel's postal code and country, as old rows have none. */
    public Destination destinationOf(Shipment shipment) {
        return shipment.unlocked && destination.postalCode() != null
                ? shipment.destination.withDefaults(new Destination(destination.postalCode(), destination.country()))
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

    public List<Shipment> shipmentsOf(String tenant) {
        return shipments.stream()
                .filter(shipment -> shipment.tenant.equals(tenant))
                .toList();
    }

    public boolean isSuperseded() {
        return superseded;
    }

    /** Whether the provider refused the number or the carrier, which another shipment may have got right. */
    public boolean hasBadNumberOrCarrier() {
        return parked == Registration.NEEDS_CORRECTION && reason != RegistrationReason.DETAILS_REQUIRED;
    }

    /** Whether the registration has credentials. Only tenants that supply the same ones may then see the parcel. */
    boolean isLocked() {
        return !destination.credentials().isEmpty() || credentialsErased;
    }

    boolean isUnlockedFor(String tenant) {
        return shipmentsOf(tenant).stream().anyMatch(shipment -> shipment.unlocked);
    }

    /** Whether this tenant's shipments have, between them, every credential of the registration. */
    boolean hasCredentialsFrom(String tenant) {
        List<Shipment> own = shipmentsOf(tenant);
        List<CarrierDetail> credentials = destination.credentials();
        return credentials.isEmpty()
                ? !credentialsErased
                : credentials.stream()
                        .allMatch(detail ->
                                own.stream().anyMatch(shipment -> shipment.destination.agreesOn(detail, destination)));
    }

    /**
     * Returns the destination with details that came from a second tenant or during a call, to try if the carrier
     * needs them. Each result has more details than the last, so the tries end.
     *
     * @param missing empty if the provider did not say which details it wants
     */
    Optional<Destination> fallbackDetails(Set<CarrierDetail> missing) {
        return shipments.stream()
                .map(shipment -> shipment.destination.only(detail -> missing.isEmpty() || missing.contains(detail)))
                .map(destination::withDefaults)
                .filter(more -> !more.equals(destination))
                .findFirst();
    }

    /** Whether the shipment's tenant must first supply the credentials, as the provider would demand. */
    boolean isWithheldFrom(Shipment shipment) {
        return !shipment.unlocked && isKnownToProvider();
    }

    boolean isKnownToProvider() {
        return providerState == ProviderState.TRACKED || providerState == ProviderState.STOPPED;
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
        boolean submitting = pending != null && pending.inFlight() && pending.operation() == ParcelOperation.REGISTER;
        return switch (providerState) {
            case ABSENT -> submitting ? Registration.SUBMITTING : Registration.PENDING;
            case OBSOLETE -> Registration.PENDING;
            case MAYBE -> Registration.UNKNOWN;
            case TRACKED -> Registration.REGISTERED;
            case STOPPED -> restartWanted ? Registration.PENDING : Registration.STOPPED;
        };
    }

    /** Whether the parcel has no shipment and no provider has it, so that it can be reused for any carrier. */
    public boolean isUnused() {
        return shipments.isEmpty() && isUnsent();
    }

    public boolean isUnsent() {
        return providerState == ProviderState.ABSENT && (pending == null || !pending.inFlight());
    }

    /** Adds a shipment, or applies one that was submitted again. New details give a refused parcel another try. */
    public void attach(Shipment shipment, @Nullable String carrier, Destination to, Instant now) {
        if (isUnused()) {
            requestedCarrier = null;
            providerCarrier = null;
            fallbackCarrier = null;
            destination = Destination.NONE;
            credentialsErased = false;
        }
        TrackingItem before = item();
        boolean mayChooseDetails =
                parked != null || shipments.stream().allMatch(other -> other.tenant.equals(shipment.tenant));
        if (requestedCarrier == null && isUnsent() && mayChooseDetails) {
            requestedCarrier = carrier;
        } else if (fallbackCarrier == null) {
            fallbackCarrier = carrier;
        }
        boolean refused = parked != null || isWithheldFrom(shipment);
        shipment.setDestination(
                refused ? to.withDefaults(shipment.destination) : shipment.destination.withDefaults(to));
        if (mayChooseDetails && (isUnsent() || providerState == ProviderState.OBSOLETE)) {
            changeDestination(parked == null ? destination.withDefaults(to) : to.withDefaults(destination));
        }
        boolean isNew = !shipments.contains(shipment);
        if (isNew) {
            restartWanted |=
                    !hasActiveShipments() && mayHaveBeenStopped() && reason != RegistrationReason.STOPPED_BY_PROVIDER;
            shipments.add(shipment);
            shipment.parcel = this;
            shipment.unsaved = true;
        }
        if (isNew || !item().equals(before)) {
            unpark();
        }
        plan(now);
    }

    /** Removes a shipment that belongs to another parcel, or that is about to be attached afresh. */
    public void detach(Shipment shipment, Instant now) {
        shipments.remove(shipment);
        if (isUnsent() && shipments.stream().noneMatch(other -> other.unlocked)) {
            changeDestination(Destination.NONE);
        }
        plan(now);
    }

    void changeDestination(Destination to) {
        if (!destination.hasCredentialsOf(to)) {
            shipments.forEach(shipment -> shipment.setUnlocked(false));
        }
        destination = to;
    }

    /**
     * Erases the recipients of this tenant that match. Returns true if no other shipment may see the parcel: its
     * destination is then erased too, and the caller must delete its scans.
     */
    public boolean eraseRecipients(String tenant, Predicate<EncryptedRecipient> matches) {
        List<Shipment> erased = shipmentsOf(tenant).stream()
                .filter(shipment -> shipment.recipient != null && matches.test(shipment.recipient))
                .toList();
        erased.forEach(Shipment::eraseRecipient);
        if (erased.isEmpty() || shipments.stream().anyMatch(other -> other.unlocked && !erased.contains(other))) {
            return false;
        }
        credentialsErased = isLocked() && !isUnsent();
        destination = Destination.NONE;
        return true;
    }

    public void stop(Shipment shipment, Instant now) {
        shipment.stop();
        plan(now);
    }

    /** Asks for a restart even if the provider seems to be tracking, as its notice of a stop may have been lost. */
    public void restart(Shipment shipment, Instant now) {
        shipment.resume(now);
        restartWanted |= isKnownToProvider();
        plan(now);
    }

    private boolean mayHaveBeenStopped() {
        return providerState == ProviderState.STOPPED
                || (pending != null
                        && pending.operation() == ParcelOperation.STOP
                        && (pending.inFlight() || pending.attempts().maybeSent()));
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

    /** Makes a dead letter of a registration that has reached its age limit. */
    public void expire(Instant now) {
        parked = Registration.DEAD_LETTER;
        reason = RegistrationReason.TOO_OLD;
        plan(now);
    }

    void setReason(@Nullable RegistrationReason reason, @Nullable String providerCode) {
        this.reason = reason;
        this.providerCode = providerCode;
        missingDetails = Set.of();
    }

    /** Every change to the parcel must end with this call. */
    void plan(Instant now) {
        new OperationPlanner(this, now).run();
    }

    boolean hasActiveShipments() {
        return shipments.stream().anyMatch(shipment -> !shipment.stopped);
    }

    public Optional<Transit> uncountedTransit() {
        return Optional.ofNullable(uncountedTransit);
    }

    public boolean hasUnsavedScans() {
        return !unsavedScans.isEmpty();
    }

    /** Returns the stored timeline with the scans that have come since, and without an earlier parcel's. */
    public Timeline addUnsavedScansTo(Timeline stored) {
        Timeline timeline = scansAfter == null ? stored : stored.after(scansAfter);
        for (List<CarrierScan> reported : unsavedScans) {
            timeline = timeline.plus(reported);
        }
        return timeline;
    }

    public DeadLetter deadLetterOf(Shipment shipment) {
        return new DeadLetter(
                shipment.id,
                laneOf(trafficClass),
                shipment.tenant,
                String.valueOf(reason),
                account(),
                callsMade,
                providerState == ProviderState.MAYBE,
                null,
                null);
    }

    public static Lane laneOf(TrafficClass trafficClass) {
        return new Lane(Tracker.WORK_KIND, trafficClass);
    }
}
