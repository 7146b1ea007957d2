package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentDelay;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Decides when a shipment is announced as late or stuck. docs/late-parcels.md gives these rules. */
public record DelayTransitions(Shipment shipment, Tenant tenant, Instant now) {
    /** A shipment that is overdue when the hub begins to follow it may have arrived, which its first status would show. */
    private static final Duration WAIT_FOR_FIRST_STATUS = Duration.ofHours(1);

    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    /** Adds an event for each delay that is due. Call it only once the parcel's waiting updates are applied. */
    public void announceDue() {
        for (ShipmentDelay delay : pending()) {
            Instant dueAt = dueAt(delay);
            if (dueAt != null && !dueAt.isAfter(now)) {
                shipment.announce(delay, isNewsForRecipient(delay));
            }
        }
        // The timer may be what brought this look, on a node whose clock is ahead.
        if (shipment.delayTimer()
                .map(Ids::timeOf)
                .filter(now.plus(CLOCK_SKEW)::isBefore)
                .isEmpty()) {
            shipment.timerSubject = null;
        }
    }

    /** When {@link #announceDue} next has something to do, or null if only a change to the shipment could bring that about. */
    public @Nullable Instant nextDueAt() {
        return pending().stream()
                .flatMap(delay -> Stream.ofNullable(dueAt(delay)))
                .min(Comparator.naturalOrder())
                .map(due -> due.isAfter(now) ? due : now)
                .orElse(null);
    }

    /** The delays that are yet to be announced, and that someone would hear of. */
    private List<ShipmentDelay> pending() {
        if (shipment.announcedDelays == null) {
            // An earlier version stored the shipment. What it is already, nobody hears of.
            shipment.announcedDelays = EnumSet.noneOf(ShipmentDelay.class);
            shipment.unsaved = true;
            Instant stuckAt = beginningOf(ShipmentDelay.STUCK);
            if (stuckAt != null && !stuckAt.isAfter(now)) {
                shipment.announcedDelays.add(ShipmentDelay.STUCK);
            }
        }
        Set<ShipmentDelay> announced = shipment.announcedDelays;
        return Stream.of(ShipmentDelay.values())
                .filter(delay -> !announced.contains(delay) && (tenant.callback() != null || isNewsForRecipient(delay)))
                .toList();
    }

    private @Nullable Instant beginningOf(ShipmentDelay delay) {
        if (delay == ShipmentDelay.LATE) {
            return visible().lateAt();
        }
        Instant since = visible().silentSince();
        return since == null ? null : since.plus(tenant.shipments().stuckAfter());
    }

    private @Nullable Instant dueAt(ShipmentDelay delay) {
        Instant begins = beginningOf(delay);
        // Providers forget old parcels, so a backfill with no scan is most likely one that arrived long ago.
        if (begins == null
                || shipment.registration != Registration.REGISTERED
                || (shipment.trafficClass == TrafficClass.BACKFILL && !visible().isScanned())) {
            return null;
        }
        Instant due = begins.isBefore(followedSince()) && !hasCurrentStatus()
                ? followedSince().plus(WAIT_FOR_FIRST_STATUS)
                : begins;
        // After an outage, the look-up may find the parcel delivered. Its result saves the parcel, which asks again.
        return !due.isAfter(now) && isBeingLookedUp() ? null : due;
    }

    private boolean isNewsForRecipient(ShipmentDelay delay) {
        Instant begins = beginningOf(delay);
        return begins != null
                && shipment.recipient != null
                && tenant.shipments().notifications().containsKey(delay.name())
                && !begins.isBefore(now.minus(tenant.shipments().firstStatusWindow()))
                && (shipment.trafficClass == TrafficClass.LIVE || begins.isAfter(followedSince()))
                && (delay == ShipmentDelay.LATE || visible().isScanned());
    }

    private Instant followedSince() {
        return ObjectUtils.max(Ids.timeOf(shipment.id), visible().registeredAt(), shipment.resumedAt);
    }

    private boolean hasCurrentStatus() {
        return visible().isScanned() && ObjectUtils.compare(shipment.parcel().syncedAt, shipment.resumedAt) >= 0;
    }

    private boolean isBeingLookedUp() {
        return shipment.parcel()
                .pending()
                .filter(call -> call.operation() == ParcelOperation.REFRESH
                        && (call.inFlight()
                                || !call.dueAt().isAfter(now)
                                || call.attempts().faults() > 0))
                .isPresent();
    }

    private VisibleParcel visible() {
        return new VisibleParcel(shipment.parcel(), shipment);
    }
}
