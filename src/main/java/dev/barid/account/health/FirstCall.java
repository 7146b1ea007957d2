package dev.barid.account.health;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** After a start, an account's first call goes alone for a moment, so that a wrong password costs one call. */
final class FirstCall {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final AtomicBoolean made = new AtomicBoolean();
    private final CountDownLatch over = new CountDownLatch(1);

    void awaitUnlessFirst() {
        try {
            if (made.getAndSet(true) && !over.await(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                end();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void end() {
        over.countDown();
    }
}
