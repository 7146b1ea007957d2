package dev.barid.queue;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** How far this node's lanes are behind for want of time, and not because an account holds their work back. */
@Component
public class LaneLag {
    /** A node that is short of time may take more than a second between two claims. */
    private static final long FRESH_NANOS = Duration.ofSeconds(3).toNanos();

    private record Reading(Duration lag, long at) {}

    private final Map<Lane, Reading> readings = new ConcurrentHashMap<>();
    private final Map<Lane, Long> heldBackAt = new ConcurrentHashMap<>();
    private final Set<Lane> slowToRecord = ConcurrentHashMap.newKeySet();
    private final LongSupplier nanoTime;

    LaneLag() {
        this(System::nanoTime);
    }

    LaneLag(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** The longest lag of the class's lanes at their latest claims. Zero if they have emptied, or claim nothing. */
    public Duration of(TrafficClass trafficClass) {
        long now = nanoTime.getAsLong();
        Duration longest = Duration.ZERO;
        for (Map.Entry<Lane, Reading> lane : readings.entrySet()) {
            Reading reading = lane.getValue();
            if (lane.getKey().trafficClass() == trafficClass
                    && now - reading.at() < FRESH_NANOS
                    && reading.lag().compareTo(longest) > 0) {
                longest = reading.lag();
            }
        }
        return longest;
    }

    /** Some of the lane's work waits for a limit, a pause or an outage. */
    public void heldBack(Lane lane) {
        heldBackAt.put(lane, nanoTime.getAsLong());
        readings.remove(lane);
    }

    /** A call slot is taken until its result is recorded, so a lack of slots may be this node's own doing. */
    public void shortOfSlots(Lane lane) {
        if (!slowToRecord.contains(lane)) {
            heldBack(lane);
        }
    }

    /** Notes whether a call's slot was taken for longer by the recording than by the call. */
    public void recorded(Lane lane, Instant claimedAt, Instant endedAt, Instant now) {
        Duration call = Duration.between(claimedAt, endedAt);
        if (Duration.between(endedAt, now).compareTo(call) > 0) {
            slowToRecord.add(lane);
        } else {
            slowToRecord.remove(lane);
        }
    }

    public void emptied(Lane lane) {
        readings.remove(lane);
    }

    /** The lag is the wait of the oldest work in the claim, counted from when any work was last held back. */
    public void claimed(Lane lane, Stream<Instant> requestedAt, Instant now) {
        long nanos = nanoTime.getAsLong();
        Duration waited =
                Duration.between(requestedAt.min(Comparator.naturalOrder()).orElse(now), now);
        Duration free = Duration.ofNanos(nanos - heldBackAt.computeIfAbsent(lane, any -> nanos));
        readings.put(lane, new Reading(Collections.min(List.of(waited, free)), nanos));
    }
}
