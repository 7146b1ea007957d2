package dev.barid.bench.rig;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.cli.client.HubClient;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs the shipment scenarios. Their provider counts in a strict sliding window, behind up to 29 ms of jitter. */
public final class TrackingRig {

    private static final String LIVE = "LV";
    private static final String BACKFILL = "BF";
    private static final Duration JITTER = Duration.ofMillis(29);
    private static final int MAX_PER_REQUEST = 1_000;

    private final HubClient tenant;
    private final TrackingSimulator provider;
    private final int rate;
    private final Path backfillFolder;
    private final Latencies acceptances = new Latencies();
    private int numbers;

    TrackingRig(HubClient tenant, TrackingSimulator provider, int rate, Path backfillFolder) {
        this.tenant = tenant;
        this.provider = provider;
        this.rate = rate;
        this.backfillFolder = backfillFolder;
    }

    public List<Figure> backlog(int seconds, double minPerSecond) throws InterruptedException {
        provider.setFaults(strict());
        for (int left = (int) (minPerSecond * seconds * 1.5); left > 0; left -= MAX_PER_REQUEST) {
            send(Stream.generate(() -> next(LIVE)).limit(MAX_PER_REQUEST).toList())
                    .join();
        }
        Instant from = Instant.now();
        TimeUnit.SECONDS.sleep(seconds);
        return List.of(
                Figure.atLeast("records a second", registeredPerSecond(from, ""), minPerSecond),
                refused(),
                sentTwice());
    }

    public List<Figure> lone() throws InterruptedException {
        provider.setFaults(strict());
        Latencies lone = latenciesOf(live(Duration.ofMillis(2_100), 15));
        return List.of(
                Figure.withoutTarget("request to provider, median, ms", lone.millisAt(50)),
                Figure.atMost("longest, ms", lone.millisAt(100), 1_000).with(lone));
    }

    public List<Figure> peak() throws InterruptedException {
        provider.setFaults(strict());
        dropBackfill(100_000);
        FixedRate.await(() -> provider.charges() > 0, Duration.ofSeconds(60));
        Instant from = Instant.now();
        // 50,000 in ten minutes.
        Map<String, Instant> requested = live(Duration.ofMillis(12), 5_000);
        double together = registeredPerSecond(from, "");
        double accepted = acceptances.millisAt(99);
        TimeUnit.SECONDS.sleep(5);
        live(Duration.ofMillis(5), 1_000);
        Instant flooded = Instant.now();
        live(Duration.ofMillis(5), 8_000);
        Latencies registered = latenciesOf(requested);
        return List.of(
                Figure.atMost("live, 83 a second: accepted, p99, ms", accepted, 200),
                Figure.withoutTarget("request to registration, median, ms", registered.millisAt(50)),
                Figure.atMost("p99, ms", registered.millisAt(99), 5_000).with(registered),
                Figure.atLeast("records a second, with the backfill's", together, 114),
                Figure.withoutTarget("live, 200 a second: live records a second", registeredPerSecond(flooded, LIVE)),
                Figure.atLeast("backfill records a second", registeredPerSecond(flooded, BACKFILL), 10),
                refused(),
                sentTwice());
    }

    private Faults strict() {
        return Faults.NONE.withRateLimit(rate).withJitter(JITTER);
    }

    /** Sends one shipment a request at a fixed rate, without waiting for replies. Returns when each was due. */
    private Map<String, Instant> live(Duration interval, int count) throws InterruptedException {
        var requested = new HashMap<String, Instant>();
        FixedRate.run(interval, made -> made < count, due -> {
            String number = next(LIVE);
            requested.put(number, due);
            return send(List.of(number)).thenRun(() -> acceptances.add(due, Instant.now()));
        });
        return requested;
    }

    private void dropBackfill(int rows) {
        try {
            Files.write(
                    backfillFolder.resolve("last-year.csv"),
                    Stream.concat(
                                    Stream.of("Order,Tracking number"),
                                    IntStream.range(0, rows).mapToObj(row -> "A-" + row + "," + next(BACKFILL)))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Measured from the first call to the last, as a fixed window's edges would add or lose a whole batch. */
    private double registeredPerSecond(Instant from, String prefix) {
        List<TrackingCall> calls = provider.calls().stream()
                .filter(call -> !call.at().isBefore(from))
                .toList();
        long records = calls.stream()
                .skip(1)
                .flatMap(call -> call.registered().stream())
                .filter(number -> number.startsWith(prefix))
                .count();
        return calls.size() < 2
                ? 0
                : records
                        * 1e3
                        / Duration.between(
                                        calls.get(0).at(),
                                        calls.get(calls.size() - 1).at())
                                .toMillis();
    }

    private Latencies latenciesOf(Map<String, Instant> requested) throws InterruptedException {
        FixedRate.await(() -> requested.keySet().stream().allMatch(provider::isTracking), Duration.ofSeconds(10));
        var arrived = new HashMap<String, Instant>();
        provider.calls().forEach(call -> call.registered().forEach(number -> arrived.put(number, call.at())));
        return Latencies.of(requested, arrived);
    }

    private Figure refused() {
        return Figure.atMost(
                "calls refused with 429",
                (double) provider.calls().stream()
                        .filter(call -> call.status() == 429)
                        .count(),
                0);
    }

    private Figure sentTwice() {
        List<String> sent = provider.calls().stream()
                .flatMap(call -> call.numbers().stream())
                .toList();
        return Figure.atMost(
                "records sent twice", sent.size() - Set.copyOf(sent).size(), 0);
    }

    private String next(String prefix) {
        return prefix + (1_000_000_000 + numbers++);
    }

    private CompletableFuture<JsonNode> send(List<String> trackingNumbers) {
        List<?> shipments = trackingNumbers.stream()
                .map(number -> Map.of("tracking_number", number))
                .toList();
        return CompletableFuture.supplyAsync(
                () -> tenant.post("/v1/shipments", Map.of("shipments", shipments)), LoadGenerator.CALLERS);
    }
}
