package dev.barid.infra.db;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** A thread that writes everything queued so far as one batch, so that many callers share one commit. */
public final class BatchWriter<T> implements AutoCloseable {
    private static final int MAX_BATCH_SIZE = 1_000;
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    /** How long to gather items after a batch, or a steady stream would go a row at a time. So many end the wait. */
    public record Linger(Duration longest, int enough) {}

    public interface Work<T> {
        /** Never throws. */
        Linger write(List<T> batch) throws InterruptedException;
    }

    private final BlockingQueue<T> waiting = new LinkedBlockingQueue<>();
    private final Thread thread;
    private volatile boolean closing;
    private volatile boolean flushing;

    /** How many waiting items end the current wait. */
    private volatile int enough = Integer.MAX_VALUE;

    public BatchWriter(String name, Work<T> work) {
        this.thread = new Thread(() -> writeUntilClosed(work), name);
        thread.start();
    }

    /** The queue is unbounded, as each caller has its own limit. */
    public void add(T item) {
        waiting.add(item);
        if (waiting.size() >= enough) {
            LockSupport.unpark(thread);
        }
    }

    /** Writes what waits without a linger, for a caller that has added a batch of its own. */
    public void flush() {
        if (!waiting.isEmpty()) {
            flushing = true;
            LockSupport.unpark(thread);
        }
    }

    private void writeUntilClosed(Work<T> work) {
        try {
            while (!closing || !waiting.isEmpty()) {
                awaitAny();
                flushing = false;
                var batch = new ArrayList<T>();
                waiting.drainTo(batch, MAX_BATCH_SIZE);
                if (!batch.isEmpty()) {
                    linger(work.write(batch));
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void awaitAny() throws InterruptedException {
        enough = 1;
        while (waiting.isEmpty() && !closing && !thread.isInterrupted()) {
            LockSupport.park();
        }
        enough = Integer.MAX_VALUE;
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    private void linger(Linger linger) {
        long endsAt = System.nanoTime() + linger.longest().toNanos();
        enough = linger.enough();
        while (waiting.size() < linger.enough() && endsAt - System.nanoTime() > 0 && !flushing && !closing) {
            LockSupport.parkNanos(endsAt - System.nanoTime());
        }
        enough = Integer.MAX_VALUE;
    }

    /** Writes what is left, but gives up after a timeout, as in an outage. */
    @Override
    public void close() {
        closing = true;
        LockSupport.unpark(thread);
        try {
            thread.join(CLOSE_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }
}
