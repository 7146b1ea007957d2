package dev.barid.ratelimit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.stereotype.Component;

/** The database's clock as this node can tell it. Permits go by it, so nodes need not agree on the time. */
@Component
public class DatabaseTime {
    private volatile long offset;

    /** Nanoseconds since the epoch. */
    long now() {
        return System.nanoTime() + offset;
    }

    /** The database read its clock between two local times. The offset moves only as far as that proves it wrong. */
    synchronized void observe(long askedAt, Instant reading, long answeredAt) {
        long nanos = ChronoUnit.NANOS.between(Instant.EPOCH, reading);
        offset = Math.max(nanos - answeredAt, Math.min(offset, nanos - askedAt));
    }
}
