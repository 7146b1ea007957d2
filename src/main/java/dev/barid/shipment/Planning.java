package dev.barid.shipment;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a parcel's next call and whose turn that takes, and lets its followers see where things stand. */
record Planning(Parcel parcel, Instant now) {

    void run() {
        if (parcel.isWanted()) {
            takeTheMostUrgentTurn();
        } else {
            waitForNobody();
        }
        if (parcel.effort == null || parcel.effort.batch() == null) {
            Errand errand = needed();
            parcel.effort = errand == null ? null : effortFor(errand);
        }
        unlock();
        parcel.followers.forEach(
                shipment -> shipment.see(parcel.registrationFor(shipment), parcel.whereaboutsFor(shipment)));
    }

    /** Scans that a postal code unlocks are for the tenants who have supplied that code. */
    private void unlock() {
        Set<String> tenants = parcel.followers.stream()
                .filter(shipment -> shipment.unlocked
                        || !parcel.isLocked()
                        || shipment.destination.hasPostalCodeOf(parcel.destination))
                .map(Shipment::tenant)
                .collect(toSet());
        parcel.followers.forEach(shipment -> shipment.setUnlocked(tenants.contains(shipment.tenant)));
    }

    private void takeTheMostUrgentTurn() {
        List<Shipment> wanting =
                parcel.followers.stream().filter(shipment -> !shipment.stopped).toList();
        Shipment first =
                Collections.min(wanting, comparing(Shipment::trafficClass).thenComparing(Shipment::id));
        Effort effort = parcel.effort;
        if (effort != null
                && effort.errand().isRegistering()
                && first.trafficClass.compareTo(parcel.trafficClass) < 0) {
            // Its wait as a backfill is no part of how long live work waits.
            parcel.effort = effort.since(now);
        }
        parcel.tenant = wanting.stream().allMatch(shipment -> shipment.tenant.equals(first.tenant))
                ? first.tenant
                : Pile.NO_TENANT;
        parcel.trafficClass = first.trafficClass;
    }

    private void waitForNobody() {
        parcel.restartWanted = false;
        if (parcel.isParked() && parcel.presence == Presence.MAYBE) {
            // It is not worth asking for ever. A restart finds out.
            parcel.presence = Presence.STOPPED;
        }
        parcel.unpark();
    }

    private @Nullable Errand needed() {
        if (parcel.isParked() || parcel.superseded) {
            return null;
        }
        if (parcel.restartWanted) {
            return Errand.RESTART;
        }
        boolean wanted = parcel.isWanted();
        return switch (parcel.presence) {
            case ABSENT -> wanted ? Errand.REGISTER : null;
            // Only under the same carrier is a second call sure to be "already registered", and free.
            case MAYBE -> wanted && parcel.askedCarrier != null ? Errand.REGISTER : Errand.SETTLE;
            case TRACKED -> wanted ? refreshIfWatched() : parcel.terms.stops() ? Errand.STOP : null;
            case STOPPED -> null;
            case OBSOLETE -> wanted ? Errand.DELETE : null;
        };
    }

    private @Nullable Errand refreshIfWatched() {
        return parcel.refreshAt == null ? null : Errand.REFRESH;
    }

    private Effort effortFor(Errand errand) {
        Effort effort = parcel.effort;
        Effort next =
                effort != null && errand.continues(effort.errand()) ? effort.as(errand) : Effort.begin(errand, now);
        return errand == Errand.REFRESH ? next.dueAt(requireNonNull(parcel.refreshAt)) : next;
    }
}
