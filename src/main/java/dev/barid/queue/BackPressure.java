package dev.barid.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

    private record Window(long start, int callsLeft) {}

    private final Map<Lane, Window> windows = new ConcurrentHashMap<>();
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
        return slows(lane) ? Math.min(wanted, charge(lane, 0).callsLeft()) : wanted;
    }

    /** Counts the calls that a claim has made, as its account may have had room for fewer than were allowed. */
    public void claimed(Lane lane, int calls) {
        if (slows(lane)) {
            charge(lane, calls);
        }
    }

    private boolean slows(Lane lane) {
        return lane.trafficClass() == TrafficClass.BULK && nanoTime.getAsLong() - until < 0;
    }

    @CanIgnoreReturnValue
    private Window charge(Lane lane, int calls) {
        long now = nanoTime.getAsLong();
        return windows.compute(lane, (any, last) -> {
            Window open = last == null || now - last.start() >= LASTS_NANOS ? new Window(now, CALLS_MEANWHILE) : last;
            return new Window(open.start(), Math.max(0, open.callsLeft() - calls));
        });
    }
}
