package dev.barid.notification.intake;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Bounds the requests that are not transactional, so that they can take neither every thread nor every core. */
@Component
public class IntakeBulkhead {
    /** Half of the requests that the API admits at once. */
    private final Semaphore admitted = new Semaphore(128);

    private final Semaphore cores = new Semaphore(Runtime.getRuntime().availableProcessors(), true);

    public <T> T run(Supplier<T> work) {
        if (!admitted.tryAcquire()) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS,
                    "Too many requests that are not transactional are under way.",
                    Duration.ofSeconds(1));
        }
        try {
            return work.get();
        } finally {
            admitted.release();
        }
    }

    /** Runs CPU-bound work, first come first served, on at most as many threads as there are cores. */
    public <T> T compute(Supplier<T> work) {
        cores.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            cores.release();
        }
    }
}
