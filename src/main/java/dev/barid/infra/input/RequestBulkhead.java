package dev.barid.infra.input;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import java.util.function.Supplier;

/** Limits how many requests of one kind are under way. A request over the limit is refused at once and never waits. */
public class RequestBulkhead {
    private final Bulkhead bulkhead;
    private final Problem whenFull;

    public RequestBulkhead(String name, int limit, Problem whenFull) {
        this.bulkhead = Bulkhead.of(
                name, BulkheadConfig.custom().maxConcurrentCalls(limit).build());
        this.whenFull = whenFull;
    }

    public <T> T run(Supplier<T> work) {
        if (!bulkhead.tryAcquirePermission()) {
            throw whenFull;
        }
        try {
            return work.get();
        } finally {
            bulkhead.onComplete();
        }
    }
}
