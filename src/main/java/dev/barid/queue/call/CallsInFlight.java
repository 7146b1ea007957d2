package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.infra.memory.HeapShare;
import dev.barid.queue.Job;
import dev.barid.queue.Lane;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The claims whose results are not all recorded. It bounds their memory, and a stopping hub waits for them. */
@Component
class CallsInFlight implements SmartLifecycle {
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(45);

    /** After the routes, which start calls, and before the jobs, whose heartbeats keep this node's call slots. */
    private static final int PHASE = 1_000;

    /** What any item holds beside its text. */
    private static final int BYTES_PER_ITEM = 2 << 10;

    private record Key(Lane lane, String account) {}

    private final Map<Key, Long> bytes = new HashMap<>();
    private volatile boolean running;

    /** Each account has a budget of its own, so that one that hangs holds up no other. */
    synchronized boolean hasMemoryFor(Lane lane, Account account) {
        return bytes.getOrDefault(new Key(lane, account.name()), 0L) < HeapShare.CALLS.bytes();
    }

    void add(ClaimedCalls claim) {
        change(claim, bytesOf(claim.jobs()));
    }

    void remove(ClaimedCalls claim, List<Job> recorded) {
        change(claim, -bytesOf(recorded));
    }

    private static long bytesOf(List<Job> jobs) {
        return jobs.stream()
                .mapToLong(job -> job.bytes() + (long) BYTES_PER_ITEM * job.items())
                .sum();
    }

    private synchronized void change(ClaimedCalls claim, long by) {
        var key = new Key(claim.lane(), claim.account().name());
        if (bytes.merge(key, by, Long::sum) == 0) {
            bytes.remove(key);
            notifyAll();
        }
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public synchronized void stop() {
        long giveUpAt = System.nanoTime() + STOP_TIMEOUT.toNanos();
        try {
            while (!bytes.isEmpty() && giveUpAt - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, giveUpAt - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
