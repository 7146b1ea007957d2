package dev.barid.provider.support;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The threads that all accounts share for work that blocks. Each account's {@code in_flight} bounds its part. */
public final class BlockingCalls {
    public static final Executor POOL = cachedPool();

    private BlockingCalls() {}

    public static <T> CompletableFuture<T> start(Callable<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                POOL);
    }

    private static Executor cachedPool() {
        var threads = new CustomizableThreadFactory("blocking-call-");
        threads.setDaemon(true);
        return Executors.newCachedThreadPool(threads);
    }
}
