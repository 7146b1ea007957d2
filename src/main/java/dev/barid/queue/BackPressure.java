package dev.barid.queue;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.springframework.stereotype.Component;

/**
 * Slows this node's bulk lanes while it can barely store the webhooks that come in. A campaign would otherwise outrun its
 * receipts, which a provider then gives up on, and its states would lag further and further behind.
 */
@Component
public class BackPressure {
    private static final long LASTS_NANOS = Duration.ofMillis(100).toNanos();

    /** What a slowed lane may claim in that time, so that no flood of webhooks can stop it: 500 calls a second. */
    private static final int CALLS_MEANWHILE = 50;

    private final Map<Lane, Long> claimedAt = new HashMap<>();
    private final LongSupplier nanoTime;
    private volatile long until;

    BackPressure() {
        this(System::nanoTime);
    }

    BackPressure(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.until = nanoTime.getAsLong();
    }

    public void apply() {
        until = nanoTime.getAsLong() + LASTS_NANOS;
    }

    /** How many of the wanted calls the lane may claim now. */
    public int allow(Lane lane, int wanted) {
        long now = nanoTime.getAsLong();
        if (lane.trafficClass() != TrafficClass.BULK || now - until >= 0) {
            return wanted;
        }
        synchronized (claimedAt) {
            if (now - claimedAt.getOrDefault(lane, now - LASTS_NANOS) < LASTS_NANOS) {
                return 0;
            }
            claimedAt.put(lane, now);
        }
        return Math.min(wanted, CALLS_MEANWHILE);
    }
}
