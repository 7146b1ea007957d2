package dev.barid.queue.call;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a lane's calls, on as many threads as they need and no more than the processor can serve. A thread is woken only
 * once the one before it has come to run, and a thread whose call has ended takes the next. Waking one for each of a set's
 * 500 calls would leave login codes, the database and the JIT compiler a five-hundredth of the machine each.
 */
public final class CallThreads extends AbstractExecutorService {
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean waking = new AtomicBoolean();
    private final ExecutorService threads;

    /** @param threads unbounded, since call slots bound the calls */
    public CallThreads(ExecutorService threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable call) {
        waiting.add(call);
        if (!wakeOne()) {
            // The calls are claimed, and only their results free their slots.
            work();
        }
    }

    /** False if no thread could be had, as in a shutdown. */
    @CanIgnoreReturnValue
    private boolean wakeOne() {
        if (!waiting.isEmpty() && waking.compareAndSet(false, true)) {
            try {
                threads.execute(this::work);
            } catch (RejectedExecutionException | OutOfMemoryError noThread) {
                waking.set(false);
                return false;
            }
        }
        return true;
    }

    private void work() {
        waking.set(false);
        for (Runnable call = waiting.poll(); call != null; call = waiting.poll()) {
            wakeOne();
            call.run();
        }
    }

    @Override
    public void shutdown() {
        threads.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return threads.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return threads.isShutdown();
    }

    @Override
    public boolean isTerminated() {
        return threads.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return threads.awaitTermination(timeout, unit);
    }
}
