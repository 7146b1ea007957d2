package dev.barid.notification.intake;

import dev.barid.infra.input.Problem;
import dev.barid.infra.input.RequestBulkhead;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Bounds the requests that are not transactional, so that they can take neither every thread nor every core. */
@Component
public class IntakeBulkhead extends RequestBulkhead {
    /** Half of the requests that the API admits at once. */
    private static final int LIMIT = 128;

    /** A semaphore, because Resilience4j's bulkhead cannot wait uninterruptibly and without a time limit. */
    private final Semaphore cores = new Semaphore(Runtime.getRuntime().availableProcessors(), true);

    IntakeBulkhead() {
        super("intake", LIMIT, Problem.tooManyRequests("Too many requests that are not transactional are under way."));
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
