package dev.barid.simulator.core.faults;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Names the simulator's workers, and keeps them from holding the JVM open. */
public final class DaemonThreads implements ThreadFactory {
    private final AtomicInteger count = new AtomicInteger();
    private final String job;

    public DaemonThreads(String job) {
        this.job = job;
    }

    @Override
    public Thread newThread(Runnable work) {
        var thread = new Thread(work, "simulator-" + job + "-" + count.incrementAndGet());
        thread.setDaemon(true);
        return thread;
    }
}
