package dev.barid.shipment.model;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.tracking.Destination;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One order of one tenant in a parcel. */
public final class Shipment {

    /** Those that a shipment can be sent in, and so those that register. */
    public static final List<TrafficClass> CLASSES = List.of(TrafficClass.LIVE, TrafficClass.BACKFILL);

    private static final int MAX_NOTIFICATIONS_LISTED = 100;

    public final UUID id;
    public final String tenant;
    public TrafficClass trafficClass;

    public @Nullable String orderId;

    public @Nullable EncryptedRecipient recipient;

    /** What its own tenant supplied. */
    public Destination destination = Destination.NONE;

    /** Whether its tenant may see the parcel's carrier, status and scans. */
    public boolean unlocked;

    public boolean stopped;

    public @Nullable Instant resumedAt;

    public Registration registration = Registration.PENDING;

    public @Nullable ShipmentStatus publishedStatus;

    public int version;
    public List<UUID> notificationIds = List.of();

    public boolean unsaved;
    public final List<ShipmentEvent> unpublishedEvents = new ArrayList<>();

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

    public TrafficClass trafficClass() {
        return trafficClass;
    }

    public Registration registration() {
        return registration;
    }

    /** Grows whenever its status changes, it comes to need correction, or it moves to another parcel. */
    public int version() {
        return version;
    }

    public @Nullable String orderId() {
        return orderId;
    }

    public @Nullable EncryptedRecipient recipient() {
        return recipient;
    }

    public List<UUID> notificationIds() {
        return notificationIds;
    }

    /** A shipment that is sent again can add what it lacked, and become live. It cannot change what was said. */
    public void fillGaps(TrafficClass asked, @Nullable String order, @Nullable EncryptedRecipient who) {
        if (asked == TrafficClass.LIVE && trafficClass != asked) {
            trafficClass = asked;
            unsaved = true;
        }
        amend(orderId == null ? order : null, recipient == null ? who : null);
    }

    /** A null leaves that part as it is. */
    public void amend(@Nullable String order, @Nullable EncryptedRecipient who) {
        orderId = order == null ? orderId : order;
        recipient = who == null ? recipient : who;
        unsaved |= order != null || who != null;
    }

    /** It is to follow another parcel, whose status is all news to it. */
    public void startOver() {
        publishedStatus = null;
        lock();
        version++;
    }

    /** For a move to another parcel, whose postal code its tenant may lack. */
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

    void updateFromParcel(Registration ofParcel, @Nullable TrackingStatus tracking) {
        Registration own = stopped ? Registration.STOPPED : ofParcel;
        if (own != registration) {
            registration = own;
            unsaved = true;
            if (own == Registration.NEEDS_CORRECTION || own == Registration.DEAD_LETTER) {
                unpublishedEvents.add(new ShipmentEvent(this, ++version, own, tracking, publishedStatus, false, false));
            }
        }
        if (!stopped && tracking != null && tracking.status() != null && tracking.status() != publishedStatus) {
            Instant scannedAt = requireNonNullElse(tracking.statusAt(), Instant.MIN);
            boolean catchingUp = (resumedAt != null && scannedAt.isBefore(resumedAt))
                    || publishedStatus == null
                    || publishedStatus == ShipmentStatus.NOT_FOUND;
            unpublishedEvents.add(new ShipmentEvent(this, ++version, own, tracking, publishedStatus, true, catchingUp));
            publishedStatus = tracking.status();
            unsaved = true;
        }
    }
}
