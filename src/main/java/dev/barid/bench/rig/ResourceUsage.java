package dev.barid.bench.rig;

import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The processor time and the database's bytes that have been used so far. */
public record ResourceUsage(Duration hub, Duration database, Duration bench, long walBytes, long storedBytes) {
    /**
     * Reads the usage. PostgreSQL's processes come and go, so they are sampled often and the last reading of each is
     * kept.
     */
    static final class Gauge implements AutoCloseable {
        private final Map<Long, Duration> databaseProcesses = new HashMap<>();
        private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        private final BenchDatabase database;
        private final ProcessHandle server;

        Gauge(BenchDatabase database) {
            this.database = database;
            this.server = database.process();
            var unused = sampler.scheduleWithFixedDelay(this::sample, 1, 1, TimeUnit.SECONDS);
        }

        private synchronized void sample() {
            Stream.concat(Stream.of(server), server.children())
                    .forEach(process -> databaseProcesses.merge(
                            process.pid(), timeOf(process), BinaryOperator.maxBy(Comparator.naturalOrder())));
        }

        synchronized ResourceUsage read(Duration hub) {
            sample();
            return new ResourceUsage(
                    hub,
                    databaseProcesses.values().stream().reduce(Duration.ZERO, Duration::plus),
                    timeOf(ProcessHandle.current()),
                    database.walBytes(),
                    database.storedBytes());
        }

        @Override
        public void close() {
            sampler.shutdownNow();
        }
    }

    static Duration timeOf(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    public ResourceUsage since(ResourceUsage before) {
        return new ResourceUsage(
                hub.minus(before.hub),
                database.minus(before.database),
                bench.minus(before.bench),
                walBytes - before.walBytes,
                storedBytes - before.storedBytes);
    }

    public List<Figure> perDelivery(long deliveries) {
        double any = Double.POSITIVE_INFINITY;
        return perDelivery(deliveries, any, any, any);
    }

    public List<Figure> perDelivery(long deliveries, double maxDatabaseMicros, double maxWal, double maxStored) {
        return List.of(
                withoutTarget("a delivery: hub and broker, us of a core", hub.toNanos() / 1e3 / deliveries),
                atMost(
                        "a delivery: PostgreSQL, us of a core",
                        database.toNanos() / 1e3 / deliveries,
                        maxDatabaseMicros),
                withoutTarget("a delivery: provider and load, us of a core", bench.toNanos() / 1e3 / deliveries),
                atMost("a delivery: bytes of WAL", (double) walBytes / deliveries, maxWal),
                atMost("a delivery: bytes stored", (double) storedBytes / deliveries, maxStored));
    }
}
