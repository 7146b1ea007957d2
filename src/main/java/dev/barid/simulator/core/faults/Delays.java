package dev.barid.simulator.core.faults;

import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs tasks later, on one timer thread. Delays pass in real time, not by the simulator's clock. */
public final class Delays {
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new DaemonThreads("timer"), new ThreadPoolExecutor.DiscardPolicy());

    /** With no delay the task has run when this returns. */
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks yield nothing and deal with their own I/O failures.
    public void after(Duration delay, Runnable task) {
        if (delay.isZero()) {
            task.run();
        } else {
            timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    public void cancelAll() {
        timer.getQueue().clear();
    }

    public void close() {
        timer.shutdownNow();
    }
}
