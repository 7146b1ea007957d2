package dev.barid.shipment.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.ShipmentDelay;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.tracking.Destination;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tenant's order in a {@link Parcel}. This is what the API shows, and what callbacks are about. */
public final class Shipment {
    /** The classes in which shipments are submitted and registered. */
    public static final List<TrafficClass> CLASSES = List.of(TrafficClass.LIVE, TrafficClass.BACKFILL);

    private static final int MAX_NOTIFICATIONS_LISTED = 100;

    final UUID id;
    final String tenant;
    TrafficClass trafficClass;

    /** Null only until a new shipment is attached. */
    @Nullable
    Parcel parcel;

    @Nullable
    String orderId;

    @Nullable
    EncryptedRecipient recipient;

    /** The destination that this shipment's own tenant supplied. */
    Destination destination = Destination.NONE;

    /** Whether the tenant may see the parcel's carrier, status and scans; see {@link VisibleParcel}. */
    boolean unlocked;

    boolean stopped;

    @Nullable
    Instant resumedAt;

    Registration registration = Registration.PENDING;

    /** The status in the shipment's last event. */
    @Nullable
    ShipmentStatus publishedStatus;

    int version;
    List<UUID> notificationIds = List.of();

    @Nullable
    PromisedDelivery promisedBy;

    /** Null for a shipment that an earlier version stored, until it is first saved. */
    @Nullable
    Set<ShipmentDelay> announcedDelays = EnumSet.noneOf(ShipmentDelay.class);

    /** The id of the timer for its next delay, dated by when that is due. */
    @Nullable
    UUID delayTimer;

    /** The parcel that the timer has the hub look at, or null if the timer may have fired. */
    @Nullable
    UUID timerSubject;

    private @Nullable ShipmentListing savedListing;

    boolean unsaved;
    final List<ShipmentEvent> unpublishedEvents = new ArrayList<>();

    public Shipment(UUID id, String tenant, TrafficClass trafficClass) {
        this.id = id;
        this.tenant = tenant;
        this.trafficClass = trafficClass;
    }

    public UUID id() {
        return id;
    }

    public String tenant() {
        return tenant;
    }

    public Parcel parcel() {
        return requireNonNull(parcel);
    }

    public TrafficClass trafficClass() {
        return trafficClass;
    }

    public Registration registration() {
        return registration;
    }

    /** Increases with each event, and when the shipment moves to another parcel. */
    public int version() {
        return version;
    }

    public @Nullable String orderId() {
        return orderId;
    }

    public @Nullable EncryptedRecipient recipient() {
        return recipient;
    }

    public @Nullable String userId() {
        return recipient == null ? null : recipient.userId();
    }

    public @Nullable PromisedDelivery promisedBy() {
        return promisedBy;
    }

    public void promise(@Nullable PromisedDelivery promise) {
        unsaved |= !Objects.equals(promisedBy, promise);
        promisedBy = promise;
    }

    public Optional<UUID> delayTimer() {
        return Optional.ofNullable(delayTimer);
    }

    /**
     * A timer that comes too early will do, as its look sets the next. So a scan, which puts the silence off, moves none.
     *
     * @param dueAt no earlier than {@code now}, or null if it should have no timer
     */
    public boolean hasTimerFor(@Nullable Instant dueAt, Instant now) {
        if (delayTimer == null || dueAt == null) {
            return delayTimer == null && dueAt == null;
        }
        Instant set = Ids.timeOf(delayTimer);
        return parcel().id().equals(timerSubject)
                && (dueAt.isAfter(now) ? set.isAfter(now) && !set.isAfter(dueAt) : !set.isAfter(now));
    }

    public void setDelayTimer(@Nullable UUID timer) {
        delayTimer = timer;
        timerSubject = parcel().id();
        unsaved = true;
    }

    void loadInto(Parcel stored) {
        parcel = stored;
        timerSubject = stored.id();
        savedListing = announcedDelays == null ? null : ShipmentListing.of(this);
    }

    /** Empty if the stored listing is still right. */
    public Optional<ShipmentListing> unsavedListing() {
        return Optional.of(ShipmentListing.of(this)).filter(listing -> !listing.equals(savedListing));
    }

    public boolean isUnsaved() {
        return unsaved;
    }

    public List<ShipmentEvent> unpublishedEvents() {
        return List.copyOf(unpublishedEvents);
    }

    public List<UUID> notificationIds() {
        return notificationIds;
    }

    /** A repeated submission can only add a missing order id or recipient, and make the shipment live. */
    public void fillGaps(TrafficClass asked, @Nullable String order, @Nullable EncryptedRecipient newRecipient) {
        if (asked == TrafficClass.LIVE && trafficClass != asked) {
            trafficClass = asked;
            unsaved = true;
        }
        amend(orderId == null ? order : null, recipient == null ? newRecipient : null);
    }

    /** Replaces the order id and the recipient. A null argument leaves that value as it is. */
    public void amend(@Nullable String order, @Nullable EncryptedRecipient newRecipient) {
        orderId = order == null ? orderId : order;
        recipient = newRecipient == null ? recipient : newRecipient;
        unsaved |= order != null || newRecipient != null;
    }

    /** Prepares the move to a different parcel, whose status must be published afresh. */
    public void startOver() {
        publishedStatus = null;
        lock();
        version++;
    }

    /** Hides the parcel before a move, as the tenant may lack the next parcel's credentials. */
    public void lock() {
        unlocked = false;
    }

    public void setDestination(Destination to) {
        unsaved |= !destination.equals(to);
        destination = to;
    }

    void setUnlocked(boolean maySee) {
        unsaved |= unlocked != maySee;
        unlocked = maySee;
    }

    void eraseRecipient() {
        recipient = null;
        destination = Destination.NONE;
        unsaved = true;
    }

    void stop() {
        stopped = true;
        unsaved = true;
    }

    void resume(Instant now) {
        stopped = false;
        resumedAt = now;
        unsaved = true;
    }

    public void addNotification(UUID notification) {
        notificationIds = Stream.concat(notificationIds.stream(), Stream.of(notification))
                .limit(MAX_NOTIFICATIONS_LISTED)
                .toList();
    }

    /** Copies the parcel's registration and status, and adds an event for each change that the tenant is told of. */
    void updateFromParcel() {
        var visible = new VisibleParcel(parcel(), this);
        TrackingStatus tracking = visible.tracking().orElse(null);
        Registration own = stopped ? Registration.STOPPED : visible.registration();
        if (own != registration) {
            registration = own;
            unsaved = true;
            if (own == Registration.NEEDS_CORRECTION || own == Registration.DEAD_LETTER) {
                addEvent(new ShipmentEvent.FailedRegistration(own.name()));
            }
        }
        if (!stopped && tracking != null && tracking.status() != null && tracking.status() != publishedStatus) {
            Instant scannedAt = requireNonNullElse(tracking.statusAt(), Instant.MIN);
            boolean catchingUp = (resumedAt != null && scannedAt.isBefore(resumedAt))
                    || publishedStatus == null
                    || publishedStatus == ShipmentStatus.NOT_FOUND;
            addEvent(new ShipmentEvent.StatusChange(this, tracking, catchingUp));
            publishedStatus = tracking.status();
            unsaved = true;
        }
    }

    void announce(ShipmentDelay delay, boolean isNewsForRecipient) {
        requireNonNull(announcedDelays).add(delay);
        addEvent(new ShipmentEvent.Delay(delay.name(), isNewsForRecipient));
    }

    private void addEvent(ShipmentEvent.Occasion occasion) {
        TrackingStatus tracking = new VisibleParcel(parcel(), this).tracking().orElse(null);
        unpublishedEvents.add(new ShipmentEvent(this, ++version, registration, tracking, publishedStatus, occasion));
        unsaved = true;
    }
}
