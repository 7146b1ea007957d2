package dev.barid.shipment.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a parcel's next call and whose turn that takes, and lets its followers see where things stand. */
record OperationPlanner(Parcel parcel, Instant now) {

    void run() {
        if (parcel.hasActiveShipments()) {
            takeHighestPriority();
        } else {
            dropRequests();
        }
        if (parcel.pending == null || parcel.pending.batch() == null) {
            ParcelOperation operation = nextOperation();
            parcel.pending = operation == null ? null : pendingFor(operation);
        }
        updateAccess();
        parcel.shipments.forEach(
                shipment -> shipment.updateFromParcel(parcel.registrationFor(shipment), parcel.trackingFor(shipment)));
    }

    /** Scans that a postal code unlocks are for the tenants who have supplied that code. */
    private void updateAccess() {
        Set<String> tenants = parcel.shipments.stream()
                .filter(shipment -> shipment.unlocked
                        || !parcel.isLocked()
                        || shipment.destination.hasPostalCodeOf(parcel.destination))
                .map(Shipment::tenant)
                .collect(toSet());
        parcel.shipments.forEach(shipment -> shipment.setUnlocked(tenants.contains(shipment.tenant)));
    }

    private void takeHighestPriority() {
        List<Shipment> wanting =
                parcel.shipments.stream().filter(shipment -> !shipment.stopped).toList();
        Shipment first =
                Collections.min(wanting, comparing(Shipment::trafficClass).thenComparing(Shipment::id));
        PendingOperation pending = parcel.pending;
        if (pending != null
                && pending.operation().isRegistering()
                && first.trafficClass.compareTo(parcel.trafficClass) < 0) {
            // Its wait as a backfill is no part of how long live work waits.
            parcel.pending = pending.since(now);
        }
        parcel.tenant = wanting.stream().allMatch(shipment -> shipment.tenant.equals(first.tenant))
                ? first.tenant
                : BacklogKey.NO_TENANT;
        parcel.trafficClass = first.trafficClass;
    }

    private void dropRequests() {
        parcel.restartWanted = false;
        if (parcel.isParked() && parcel.providerState == ProviderState.MAYBE) {
            // It is not worth asking for ever. A restart finds out.
            parcel.providerState = ProviderState.STOPPED;
        }
        parcel.unpark();
    }

    private @Nullable ParcelOperation nextOperation() {
        if (parcel.isParked() || parcel.superseded) {
            return null;
        }
        if (parcel.restartWanted) {
            return ParcelOperation.RESTART;
        }
        boolean wanted = parcel.hasActiveShipments();
        return switch (parcel.providerState) {
            case ABSENT -> wanted ? ParcelOperation.REGISTER : null;
            // Only under the same carrier is a second call sure to be "already registered", and free.
            case MAYBE -> wanted && parcel.requestedCarrier != null ? ParcelOperation.REGISTER : ParcelOperation.SETTLE;
            case TRACKED -> wanted ? refreshIfScheduled() : parcel.settings.canStop() ? ParcelOperation.STOP : null;
            case STOPPED -> null;
            case OBSOLETE -> wanted ? ParcelOperation.DELETE : null;
        };
    }

    private @Nullable ParcelOperation refreshIfScheduled() {
        return parcel.refreshAt == null ? null : ParcelOperation.REFRESH;
    }

    private PendingOperation pendingFor(ParcelOperation operation) {
        PendingOperation pending = parcel.pending;
        PendingOperation next = pending != null && operation.continues(pending.operation())
                ? pending.withOperation(operation)
                : PendingOperation.begin(operation, now);
        return operation == ParcelOperation.REFRESH ? next.dueAt(requireNonNull(parcel.refreshAt)) : next;
    }
}
