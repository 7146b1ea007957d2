package dev.barid.shipment.model;

import dev.barid.provider.spi.tracking.Tracker;

/** A call that a parcel needs. Within the reconcile lane, they go in this order. */
public enum ParcelOperation {
    REGISTER(Tracker.Request.REGISTER),
    /** Asks whether an unanswered call registered it. */
    SETTLE(Tracker.Request.LOOK_UP),
    RESTART(Tracker.Request.RESTART),
    DELETE(Tracker.Request.DELETE),
    STOP(Tracker.Request.STOP),
    /** Asks for news that no push brought. */
    REFRESH(Tracker.Request.LOOK_UP);

    private final Tracker.Request request;

    ParcelOperation(Tracker.Request request) {
        this.request = request;
    }

    public Tracker.Request request() {
        return request;
    }

    /** These share one count of attempts and one age limit, however often they alternate. */
    public boolean isRegistering() {
        return this == REGISTER || this == SETTLE;
    }

    boolean continues(ParcelOperation earlier) {
        return this == earlier || (isRegistering() && earlier.isRegistering());
    }
}
