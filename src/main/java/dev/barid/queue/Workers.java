package dev.barid.queue;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Threads for the queue's work that has to block. Whoever hands work over bounds it, and no task waits for another. */
@Component
public class Workers implements AutoCloseable {
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new CustomizableThreadFactory("worker-"),
            new ThreadPoolExecutor.DiscardPolicy());

    /** Not a bean: Spring Boot would take it for the application's executor. */
    public Executor executor() {
        return pool;
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
