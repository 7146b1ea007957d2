package dev.barid.simulator;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Names the simulator's workers, and keeps them from holding the JVM open. */
final class DaemonThreads implements ThreadFactory {
    private final AtomicInteger count = new AtomicInteger();
    private final String job;

    DaemonThreads(String job) {
        this.job = job;
    }

    @Override
    public Thread newThread(Runnable work) {
        var thread = new Thread(work, "simulator-" + job + "-" + count.incrementAndGet());
        thread.setDaemon(true);
        return thread;
    }
}
