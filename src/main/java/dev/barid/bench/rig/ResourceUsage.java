package dev.barid.bench.rig;

import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The processor time and the database's bytes that have been used so far.
 *
 * @param database the one server, or the coordinator of Citus
 * @param workers of Citus, all together
 */
public record ResourceUsage(
        Duration hub, Duration database, Duration workers, Duration bench, long walBytes, long storedBytes) {
    /**
     * Reads the usage. PostgreSQL's processes come and go, so they are sampled often and the last reading of each is
     * kept.
     */
    static final class Gauge implements AutoCloseable {
        private final Map<ProcessHandle, Map<Long, Duration>> byServer = new HashMap<>();
        private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        private final BenchDatabase database;
        private final List<ProcessHandle> servers;

        Gauge(BenchDatabase database) {
            this.database = database;
            this.servers = database.processes();
            var unused = sampler.scheduleWithFixedDelay(this::sample, 1, 1, TimeUnit.SECONDS);
        }

        private synchronized void sample() {
            for (ProcessHandle server : servers) {
                Map<Long, Duration> times = byServer.computeIfAbsent(server, any -> new HashMap<>());
                Stream.concat(Stream.of(server), server.children())
                        .forEach(process -> times.merge(
                                process.pid(), timeOf(process), BinaryOperator.maxBy(Comparator.naturalOrder())));
            }
        }

        private Duration totalOf(List<ProcessHandle> some) {
            return some.stream()
                    .flatMap(server -> byServer.getOrDefault(server, Map.of()).values().stream())
                    .reduce(Duration.ZERO, Duration::plus);
        }

        synchronized ResourceUsage read(Duration hub) {
            sample();
            return new ResourceUsage(
                    hub,
                    totalOf(servers.subList(0, 1)),
                    totalOf(servers.subList(1, servers.size())),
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
                workers.minus(before.workers),
                bench.minus(before.bench),
                walBytes - before.walBytes,
                storedBytes - before.storedBytes);
    }

    public boolean isSharded() {
        return !workers.isZero();
    }

    public List<Figure> perDelivery(long deliveries) {
        double any = Double.POSITIVE_INFINITY;
        return perDelivery(deliveries, any, any, any);
    }

    public List<Figure> perDelivery(long deliveries, double maxDatabaseMicros, double maxWal, double maxStored) {
        var figures = new ArrayList<Figure>();
        figures.add(withoutTarget("a delivery: hub and broker, us of a core", hub.toNanos() / 1e3 / deliveries));
        figures.add(atMost(
                "a delivery: " + (isSharded() ? "coordinator" : "PostgreSQL") + ", us of a core",
                database.toNanos() / 1e3 / deliveries,
                maxDatabaseMicros));
        if (isSharded()) {
            figures.add(withoutTarget("a delivery: workers, us of a core", workers.toNanos() / 1e3 / deliveries));
        }
        figures.add(withoutTarget("a delivery: provider and load, us of a core", bench.toNanos() / 1e3 / deliveries));
        figures.add(atMost("a delivery: bytes of WAL", (double) walBytes / deliveries, maxWal));
        figures.add(atMost("a delivery: bytes stored", (double) storedBytes / deliveries, maxStored));
        return figures;
    }
}
