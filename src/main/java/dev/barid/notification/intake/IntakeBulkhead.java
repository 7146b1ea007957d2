package dev.barid.notification.intake;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Where requests that are not transactional queue, so that they can take neither every thread nor every core. */
@Component
public class IntakeBulkhead {
    /** Half of what the API's door lets in. */
    private final Semaphore inside = new Semaphore(128);

    private final Semaphore working = new Semaphore(Runtime.getRuntime().availableProcessors(), true);

    public <T> T run(Supplier<T> work) {
        if (!inside.tryAcquire()) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS,
                    "Too many requests that are not transactional are under way.",
                    Duration.ofSeconds(1));
        }
        try {
            return work.get();
        } finally {
            inside.release();
        }
    }

    /** For work that needs only the processor. */
    public <T> T compute(Supplier<T> work) {
        working.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            working.release();
        }
    }
}
