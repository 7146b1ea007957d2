package dev.barid.bench.rig;

import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The processor time and the database's bytes that have been used so far. */
public record ResourceUsage(Duration hub, Duration database, Duration bench, long walBytes, long storedBytes) {
    /**
     * Reads the usage. PostgreSQL's processes come and go, so they are sampled often and the last reading of each is
     * kept.
     */
    public static final class Gauge {
        private final Map<Long, Duration> databaseProcesses = new HashMap<>();
        private final ProcessHandle hub;
        private final BenchDatabase database;
        private final ProcessHandle server;

        public Gauge(ProcessHandle hub, BenchDatabase database) {
            this.hub = hub;
            this.database = database;
            this.server = database.process();
        }

        public synchronized void sample() {
            Stream.concat(Stream.of(server), server.children())
                    .forEach(process -> databaseProcesses.merge(
                            process.pid(), timeOf(process), BinaryOperator.maxBy(Comparator.naturalOrder())));
        }

        public synchronized ResourceUsage read() {
            sample();
            return new ResourceUsage(
                    timeOf(hub),
                    databaseProcesses.values().stream().reduce(Duration.ZERO, Duration::plus),
                    timeOf(ProcessHandle.current()),
                    database.walBytes(),
                    database.storedBytes());
        }

        private static Duration timeOf(ProcessHandle process) {
            return process.info().totalCpuDuration().orElse(Duration.ZERO);
        }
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
        return List.of(
                withoutTarget("a delivery: hub and broker, us of a core", hub.toNanos() / 1e3 / deliveries),
                withoutTarget("a delivery: PostgreSQL, us of a core", database.toNanos() / 1e3 / deliveries),
                withoutTarget("a delivery: simulator and load, us of a core", bench.toNanos() / 1e3 / deliveries),
                withoutTarget("a delivery: bytes of WAL", (double) walBytes / deliveries),
                withoutTarget("a delivery: bytes stored", (double) storedBytes / deliveries));
    }
}
