package dev.barid.account.health;

import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * After a start, an account's first call goes alone for a moment, so that a wrong password costs one call. A cold node
 * writes that call well after its token's time, so the second keeps its distance from the first one's end.
 */
final class FirstCall {
    private static final long LONGEST_WAIT_NANOS = Duration.ofSeconds(1).toNanos();

    private final LongSupplier nanoTime;

    /** When it ended, or stops being waited for. Null until it has begun. */
    private volatile @Nullable Long endsAt;

    private volatile boolean over;

    FirstCall(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    int mostCallsAtOnce(Rate rate) {
        Long end = endsAt;
        if (!over && end != null && nanoTime.getAsLong() - end >= rate.window().toNanos() / rate.limit()) {
            over = true;
        }
        return over ? Integer.MAX_VALUE : end == null ? 1 : 0;
    }

    void begin() {
        if (endsAt == null) {
            endsAt = nanoTime.getAsLong() + LONGEST_WAIT_NANOS;
        }
    }

    /** A call that was withheld has not left, so no distance is kept from it. */
    void end(boolean withheld) {
        Long latest = endsAt;
        if (withheld || latest == null) {
            over = true;
        } else if (!over && nanoTime.getAsLong() - latest < 0) {
            endsAt = nanoTime.getAsLong();
        }
    }
}
