package dev.barid.ratelimit;

import dev.barid.infra.alert.Alert;
import dev.barid.ratelimit.LimiterContext.Stored;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** The budgets' rows and the nodes' timers, on one thread and a simulated clock. */
final class SimulatedCluster implements Timing, LimiterContext.Rows {
    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1_000 * MILLISECOND;

    private record Task(long time, long number, Runnable work) {}

    final Set<Alert.Kind> alerts = EnumSet.noneOf(Alert.Kind.class);
    int statements;

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::time).thenComparingLong(Task::number));
    private final Map<String, Stored> rows = new HashMap<>();
    private final Random random = new Random(1);
    private long now = 1_800_000_000L * SECOND;
    private long planned;

    /** One of so many equal nodes. */
    LimiterContext node(int self, int nodes) {
        var membership = new Membership(Collections.nCopies(nodes, NodeRoles.ALL), self);
        return node(() -> membership);
    }

    LimiterContext node(Supplier<Membership> membership) {
        return new LimiterContext(this, this, membership, (kind, subject, message) -> alerts.add(kind));
    }

    void run(long nanos) {
        long end = now + nanos;
        while (!tasks.isEmpty() && tasks.peek().time() <= end) {
            Task task = tasks.remove();
            now = Math.max(now, task.time());
            task.work().run();
        }
        now = end;
    }

    /** Time passes, and no task runs. */
    void freeze(long nanos) {
        now += nanos;
    }

    boolean hasTimers() {
        return !tasks.isEmpty();
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void runAt(long time, Runnable task) {
        tasks.add(new Task(time, planned++, task));
    }

    @Override
    public void runBlocking(Runnable task) {
        runAt(now + random.nextLong(MILLISECOND), task);
    }

    @Override
    public Optional<Stored> replace(String budget, long version, RateLimitState state) {
        statements++;
        Stored stored = rows.get(budget);
        if (stored != null && stored.version() != version) {
            return Optional.of(stored);
        }
        rows.put(budget, new Stored(version + 1, state));
        return Optional.empty();
    }
}
