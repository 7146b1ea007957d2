package dev.barid.infra.input;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import java.util.concurrent.CompletableFuture;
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
        enter();
        try {
            return work.get();
        } finally {
            bulkhead.onComplete();
        }
    }

    /** The request keeps its place until the work's result is complete. */
    public <T> CompletableFuture<T> runAsync(Supplier<CompletableFuture<T>> work) {
        enter();
        try {
            return work.get().whenComplete((result, failure) -> bulkhead.onComplete());
        } catch (RuntimeException | Error failure) {
            bulkhead.onComplete();
            throw failure;
        }
    }

    private void enter() {
        if (!bulkhead.tryAcquirePermission()) {
            throw whenFull;
        }
    }
}
