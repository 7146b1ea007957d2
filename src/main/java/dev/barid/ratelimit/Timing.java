package dev.barid.ratelimit;

/** The clock and the threads that all of a node's rate limiters share. Times are {@link ClusterClock}'s. */
interface Timing {
    long now();

    /** Runs a task that never blocks, at a time or soon after it. */
    void runAt(long time, Runnable task);

    /** Runs a task that waits for the database. */
    void runBlocking(Runnable task);
}
