package dev.barid.bench.scenario;

import dev.barid.infra.db.DatabaseLogin;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Another way to make a campaign's calls, which the hub's speed is compared with.
 *
 * @param target the rate that the hub must reach, as a multiple of this client's rate
 */
public record ReferenceClient(String name, String title, double target, Loop loop) {
    /** Threads that do nothing but call the provider. No hub on the same machine can be faster. */
    static final ReferenceClient CEILING =
            new ReferenceClient("ceiling", "The bare HTTP client, in a loop", 0.25, ReferenceClient::bareLoop);

    private static final int THREADS = 32;

    public interface Loop {
        /** Makes the call for each number below {@code count}, and waits for all. The database is the hub's server. */
        void run(int count, IntConsumer call, DatabaseLogin database) throws InterruptedException;
    }

    private static void bareLoop(int count, IntConsumer call, DatabaseLogin unused) throws InterruptedException {
        var next = new AtomicInteger();
        Runnable caller = () -> {
            for (int number = next.getAndIncrement(); number < count; number = next.getAndIncrement()) {
                call.accept(number);
            }
        };
        List<Thread> threads =
                Stream.generate(() -> new Thread(caller)).limit(THREADS).toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
