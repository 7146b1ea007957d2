package dev.barid.shipment.model;

import dev.barid.provider.spi.tracking.Tracker;

/** A provider call that a parcel can need. The reconcile lane makes them in this order of priority. */
public enum ParcelOperation {
    REGISTER(Tracker.Request.REGISTER),
    /** Looks the parcel up to learn whether an unanswered call registered it. */
    SETTLE(Tracker.Request.LOOK_UP),
    RESTART(Tracker.Request.RESTART),
    DELETE(Tracker.Request.DELETE),
    STOP(Tracker.Request.STOP),
    /** Looks the parcel up for scans that no push has brought. */
    REFRESH(Tracker.Request.LOOK_UP);

    private final Tracker.Request request;

    ParcelOperation(Tracker.Request request) {
        this.request = request;
    }

    public Tracker.Request request() {
        return request;
    }

    /** REGISTER and SETTLE share one count of attempts and one age limit, however often they alternate. */
    public boolean isRegistering() {
        return this == REGISTER || this == SETTLE;
    }

    boolean continues(ParcelOperation earlier) {
        return this == earlier || (isRegistering() && earlier.isRegistering());
    }
}
