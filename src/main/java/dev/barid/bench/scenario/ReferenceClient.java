package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.mustBeZero;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.infra.db.DatabaseLogin;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Another way to make a campaign's calls, which the hub's speed is compared with. Unlike the hub, it is warmed up. */
public record ReferenceClient(String name, String title, Loop loop) {
    /** Threads that do nothing but call the provider. */
    static final ReferenceClient CEILING =
            new ReferenceClient("ceiling", "The bare HTTP client, in a loop", ReferenceClient::bareLoop);

    static final ReferenceClient SMTP_CEILING =
            new ReferenceClient("smtp-ceiling", "The bare SMTP client, in a loop", ReferenceClient::bareLoop);

    private static final int THREADS = 32;
    private static final int MAX_WARM_UP = 200_000;

    public interface Loop {
        /** Makes the call for each number below {@code count}, and waits for all. The database is on the hub's server. */
        void run(int count, IntConsumer call, DatabaseLogin database) throws InterruptedException;
    }

    List<Figure> measure(BenchEnvironment environment, IntConsumer call, int size, Rates rates)
            throws InterruptedException {
        loop.run(Math.min(size, MAX_WARM_UP), call, environment.database().login());
        environment.recorder().clear();
        ResourceUsage before = environment.usage();
        Instant start = Instant.now();
        loop.run(size, call, environment.database().login());
        ResourceUsage spent = environment.usage().since(before);
        Arrivals arrivals = environment.recorder().since(start).accepted().trimmed();
        rates.put(name, arrivals.perSecond());
        return List.of(
                withoutTarget("calls a second", arrivals.perSecond()),
                withoutTarget(
                        "a call: itself and the provider, us of a core",
                        spent.bench().toNanos() / 1e3 / size),
                withoutTarget(
                        "a call: PostgreSQL, us of a core", spent.database().toNanos() / 1e3 / size),
                mustBeZero("calls lost", size - arrivals.count() + arrivals.duplicates()),
                mustBeZero("calls doubled", arrivals.duplicates()));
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
