package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.Map;

/** A call slot, and a place among the calls that will soon get a token. It belongs to one thread at a time. */
public final class Permit {
    final TrafficClass trafficClass;
    final long reservedAt;

    /** Whether the permit has yet to ask for its first token. */
    boolean expected = true;

    /** The units that the call will take from each sender's limit. */
    Map<SenderLimiter, Integer> charges = Map.of();

    Permit(TrafficClass trafficClass, long reservedAt) {
        this.trafficClass = trafficClass;
        this.reservedAt = reservedAt;
    }
}
