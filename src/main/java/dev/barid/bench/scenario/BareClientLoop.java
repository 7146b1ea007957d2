package dev.barid.bench.scenario;

import dev.barid.infra.db.DatabaseLogin;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Threads that do nothing but call the provider. No hub on the same machine can be faster. */
final class BareClientLoop implements ReferenceClient {
    private static final int THREADS = 32;

    @Override
    public String name() {
        return "ceiling";
    }

    @Override
    public String title() {
        return "The bare HTTP client, in a loop";
    }

    @Override
    public double target() {
        return 0.25;
    }

    @Override
    public void run(int count, IntConsumer call, DatabaseLogin database) throws InterruptedException {
        var next = new AtomicInteger();
        List<Thread> threads = Stream.generate(() -> new Thread(() -> {
                    for (int number = next.getAndIncrement(); number < count; number = next.getAndIncrement()) {
                        call.accept(number);
                    }
                }))
                .limit(THREADS)
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
