package dev.barid.account.health;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** After a start, an account's first call goes alone for a moment, so that a wrong password costs one call. */
final class FirstCall {
    private static final long LONGEST_WAIT_NANOS = Duration.ofSeconds(1).toNanos();

    private volatile @Nullable Long beganAt;
    private volatile boolean over;

    int mostCallsAtOnce() {
        Long began = beganAt;
        if (over || (began != null && System.nanoTime() - began > LONGEST_WAIT_NANOS)) {
            return Integer.MAX_VALUE;
        }
        return began == null ? 1 : 0;
    }

    void begin() {
        if (beganAt == null) {
            beganAt = System.nanoTime();
        }
    }

    void end() {
        over = true;
    }
}
