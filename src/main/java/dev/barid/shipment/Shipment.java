package dev.barid.shipment;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.tracking.Destination;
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

    private static final int MOST_NOTIFICATIONS_LISTED = 100;

    final UUID id;
    final String tenant;
    TrafficClass trafficClass;

    @Nullable
    String orderId;

    @Nullable
    SealedRecipient recipient;

    /** What its own tenant supplied. */
    Destination destination = Destination.NONE;

    /** Whether its tenant may see the parcel's carrier, status and scans. */
    boolean unlocked;

    boolean stopped;

    @Nullable
    Instant resumedAt;

    Registration registration = Registration.PENDING;

    @Nullable
    ShipmentStatus told;

    int version;
    List<UUID> notificationIds = List.of();

    boolean unsaved;
    final List<News> news = new ArrayList<>();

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

    public @Nullable SealedRecipient recipient() {
        return recipient;
    }

    public List<UUID> notificationIds() {
        return notificationIds;
    }

    /** A shipment that is sent again can add what it lacked, and become live. It cannot change what was said. */
    public void complete(TrafficClass asked, @Nullable String order, @Nullable SealedRecipient who) {
        if (asked == TrafficClass.LIVE && trafficClass != asked) {
            trafficClass = asked;
            unsaved = true;
        }
        amend(orderId == null ? order : null, recipient == null ? who : null);
    }

    /** A null leaves that part as it is. */
    public void amend(@Nullable String order, @Nullable SealedRecipient who) {
        orderId = order == null ? orderId : order;
        recipient = who == null ? recipient : who;
        unsaved |= order != null || who != null;
    }

    /** It is to follow another parcel, whose status is all news to it. */
    public void startOver() {
        told = null;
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

    void notifiedBy(UUID notification) {
        notificationIds = Stream.concat(notificationIds.stream(), Stream.of(notification))
                .limit(MOST_NOTIFICATIONS_LISTED)
                .toList();
    }

    void see(Registration ofParcel, @Nullable Whereabouts whereabouts) {
        Registration own = stopped ? Registration.STOPPED : ofParcel;
        if (own != registration) {
            registration = own;
            unsaved = true;
            if (own == Registration.NEEDS_CORRECTION || own == Registration.DEAD_LETTER) {
                news.add(new News(this, ++version, own, whereabouts, told, false, false));
            }
        }
        if (!stopped && whereabouts != null && whereabouts.status() != null && whereabouts.status() != told) {
            Instant scannedAt = requireNonNullElse(whereabouts.statusAt(), Instant.MIN);
            boolean catchingUp = (resumedAt != null && scannedAt.isBefore(resumedAt))
                    || told == null
                    || told == ShipmentStatus.NOT_FOUND;
            news.add(new News(this, ++version, own, whereabouts, told, true, catchingUp));
            told = whereabouts.status();
            unsaved = true;
        }
    }
}
