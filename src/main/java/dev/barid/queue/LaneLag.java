package dev.barid.queue;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** How far this node's lanes are behind for want of time, and not because an account holds their work back. */
@Component
public class LaneLag {
    private static final long FRESH_NANOS = Duration.ofSeconds(1).toNanos();

    private record Reading(Duration lag, long at) {}

    private final Map<Lane, Reading> readings = new ConcurrentHashMap<>();
    private final Map<Lane, Long> heldBackAt = new ConcurrentHashMap<>();

    /** The longest lag of the class's lanes at their latest claims. Zero if they have claimed nothing for a second. */
    public Duration of(TrafficClass trafficClass) {
        long now = System.nanoTime();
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
        heldBackAt.put(lane, System.nanoTime());
    }

    /** The lag is the wait of the oldest work in the claim, counted from when any work was last held back. */
    public void claimed(Lane lane, Stream<Instant> requestedAt, Instant now) {
        long nanos = System.nanoTime();
        Duration waited =
                Duration.between(requestedAt.min(Comparator.naturalOrder()).orElse(now), now);
        Duration free = Duration.ofNanos(nanos - heldBackAt.computeIfAbsent(lane, any -> nanos));
        readings.put(lane, new Reading(Collections.min(List.of(waited, free)), nanos));
    }
}
