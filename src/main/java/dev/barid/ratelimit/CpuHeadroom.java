package dev.barid.ratelimit;

import com.sun.management.OperatingSystemMXBean;
import dev.barid.catalog.TrafficClass;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Keeps some of the processor free while a node has transactional work. Classes share no queue, thread or connection,
 * but they do share the cores: where a provider takes more than the machine can send, a campaign would fill them, and a
 * login code would wait for one at each of its steps. So the other classes are paced, by the machine's load.
 */
@Component
public class CpuHeadroom {
    /** Calls a second. Below this the load is not the campaigns' doing. */
    static final double LEAST_PACE = 250;

    private static final double HIGHEST_LOAD = 0.85;
    private static final long URGENCY = Duration.ofSeconds(10).toNanos();
    private static final double SECONDS_AT_ONCE = 0.15;

    /** For each class apart, so that none waits behind another's consumers. */
    private final Map<TrafficClass, Long> nextFree = new ConcurrentHashMap<>();

    private final LongAdder calls = new LongAdder();
    private final DoubleSupplier load;
    private final LongSupplier nanos;
    private volatile long urgentUntil;
    private volatile double pace = Double.POSITIVE_INFINITY;

    private long adjustedAt;

    @Autowired
    CpuHeadroom() {
        this(ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)::getCpuLoad, System::nanoTime);
    }

    /** @param load of all cores since it was last asked, from 0 to 1 */
    CpuHeadroom(DoubleSupplier load, LongSupplier nanos) {
        this.load = load;
        this.nanos = nanos;
        this.urgentUntil = nanos.getAsLong();

        this.adjustedAt = urgentUntil;
    }

    /** The calls a second that a class may start on this node, whatever its accounts allow. Mostly infinite. */
    public double paceOf(TrafficClass trafficClass) {
        return trafficClass == TrafficClass.TRANSACTIONAL ? Double.POSITIVE_INFINITY : pace;
    }

    /** Waits for the class's turn, and returns how many of these calls it may start then. */
    public int await(TrafficClass trafficClass, int wanted) {
        LockSupport.parkNanos(untilFree(trafficClass));
        return (int) Math.min(wanted, paceOf(trafficClass) * SECONDS_AT_ONCE);
    }

    long untilFree(TrafficClass trafficClass) {
        long now = nanos.getAsLong();
        return Math.max(0, nextFree.getOrDefault(trafficClass, now) - now);
    }

    public void started(TrafficClass trafficClass, int count) {
        long now = nanos.getAsLong();
        if (trafficClass == TrafficClass.TRANSACTIONAL) {
            urgentUntil = now + URGENCY;
        } else {
            calls.add(count);
            long span = (long) (count * 1e9 / pace);
            nextFree.merge(trafficClass, now + span, (free, any) -> now + Math.max(0, free - now) + span);
        }
    }

    /** About twice a second. */
    public synchronized void adjust() {
        long now = nanos.getAsLong();
        double lately = calls.sumThenReset() * 1e9 / Math.max(1, now - adjustedAt);
        adjustedAt = now;
        boolean needed = now - urgentUntil < 0 && (Double.isFinite(pace) || lately > LEAST_PACE);
        // Negative or not a number where the system does not tell.
        double busy = needed ? load.getAsDouble() : Double.NaN;
        if (busy >= 0) {
            // A pace that is not used grows no further, so that it bites in time.
            double base = Double.isFinite(pace) ? Math.min(pace, 1.5 * lately) : lately;
            pace = Math.max(LEAST_PACE, base * (1 + (HIGHEST_LOAD - busy) / 2));
        } else {
            pace = Double.POSITIVE_INFINITY;
        }
    }
}
