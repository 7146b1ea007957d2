package dev.barid.infra.memory;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Bounds the memory that concurrent work holds. Work may take at most half of what is free, so large work always
 * leaves room for smaller work. Work that is too large for that rule runs once the budget is nearly unused.
 */
public final class MemoryBudget {
    /** Permits are kibibytes, as a semaphore counts only to 2^31. */
    private static final int UNIT = 1 << 10;

    /** Closing a reservation twice is harmless. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }

    /** The semaphore is not fair, so that small work can overtake large work that waits. */
    private final Semaphore free;

    private final int largest;

    public MemoryBudget(long bytes) {
        int units = Math.toIntExact(bytes / UNIT);
        this.free = new Semaphore(units);
        // Two reservations of this size do not fit together, but one fits beside a little small work.
        this.largest = units / 5 * 2;
    }

    /** Returns empty if no room came free in time. */
    public Optional<Reservation> reserve(long bytes, Duration timeout) {
        int units = (int) Math.min(largest, (bytes + UNIT - 1) / UNIT);
        try {
            if (!free.tryAcquire(2 * units, timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                return Optional.empty();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
        free.release(units);
        var held = new AtomicInteger(units);
        return Optional.of(() -> free.release(held.getAndSet(0)));
    }
}
