package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;

/** The right to make one call at one time. It belongs to one thread at a time. */
public final class Permit {
    final TrafficClass trafficClass;
    /** By the database's clock, in nanoseconds. */
    final long time;
    /** Used for a call, or given back. */
    boolean spent;

    Permit(TrafficClass trafficClass, long time) {
        this.trafficClass = trafficClass;
        this.time = time;
    }
}
