package dev.barid.queue;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a task on another thread, never twice at once. The requests that come during a run merge into one more run. */
public final class Trigger {
    private final AtomicInteger requests = new AtomicInteger();
    private final Executor threads;
    private final Runnable task;

    /** @param task must not throw */
    public Trigger(Executor threads, Runnable task) {
        this.threads = threads;
        this.task = task;
    }

    public void fire() {
        if (requests.getAndIncrement() == 0) {
            threads.execute(this::run);
        }
    }

    private void run() {
        int served;
        do {
            served = requests.get();
            task.run();
        } while (requests.addAndGet(-served) > 0);
    }
}
