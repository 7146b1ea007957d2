package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atLeast;
import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.rig.FixedRate;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How fast shipments are registered. Their provider counts in a strict sliding window, behind up to 29 ms of jitter. */
final class TrackingScenarios {
    private static final String LIVE = "LV";
    private static final String BACKFILL = "BF";
    private static final Duration JITTER = Duration.ofMillis(29);
    private static final int MAX_PER_REQUEST = 1_000;
    private static final int FIRST_NUMBER = 1_000_000_000;

    private final Rig rig;
    private final TrackingSimulator provider;
    private Latencies acceptances = new Latencies();
    private int numbers;

    TrackingScenarios(Rig rig) {
        this.rig = rig;
        this.provider = rig.account().shipmentsIn(rig.environment().simulator());
        rig.setFaults(Faults.NONE.withRateLimit(rig.account().rate()).withJitter(JITTER));
    }

    List<Figure> backlog(int seconds, double minPerSecond) throws InterruptedException {
        for (int left = (int) (minPerSecond * seconds * 1.5); left > 0; left -= MAX_PER_REQUEST) {
            List<String> batch =
                    Stream.generate(() -> next(LIVE)).limit(MAX_PER_REQUEST).toList();
            rig.tenant().register(batch).join();
        }
        Instant from = Instant.now();
        TimeUnit.SECONDS.sleep(seconds);
        return List.of(
                atLeast("records a second", registeredPerSecond(from, ""), minPerSecond), refused(), sentTwice());
    }

    List<Figure> lone() throws InterruptedException {
        warmUp();
        Latencies lone = latenciesOf(live(Duration.ofMillis(2_100), 15));
        return List.of(
                withoutTarget("request to provider, median, ms", lone.millisAt(50)),
                atMost("longest, ms", lone.millisAt(100), 1_000).with(lone));
    }

    List<Figure> peak() throws IOException, InterruptedException {
        warmUp();
        String firstOfBackfill = BACKFILL + (FIRST_NUMBER + numbers);
        dropBackfill(100_000);
        FixedRate.await(() -> provider.isTracking(firstOfBackfill), Duration.ofSeconds(60));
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
                atMost("live, 83 a second: accepted, p99, ms", accepted, 200),
                withoutTarget("request to registration, median, ms", registered.millisAt(50)),
                atMost("p99, ms", registered.millisAt(99), 5_000).with(registered),
                atLeast("records a second, with the backfill's", together, 114),
                withoutTarget("live, 200 a second: live records a second", registeredPerSecond(flooded, LIVE)),
                atLeast("backfill records a second", registeredPerSecond(flooded, BACKFILL), 10),
                refused(),
                sentTwice());
    }

    /** The first requests of a hub's life load its classes. */
    private void warmUp() throws InterruptedException {
        latenciesOf(live(Duration.ofMillis(50), 200));
        acceptances = new Latencies();
    }

    /** Sends one shipment a request at a fixed rate, without waiting for replies. Returns when each was due. */
    private Map<String, Instant> live(Duration interval, int count) throws InterruptedException {
        var requested = new HashMap<String, Instant>();
        FixedRate.run(interval, made -> made < count, due -> {
            String number = next(LIVE);
            requested.put(number, due);
            return rig.tenant().register(List.of(number)).thenRun(() -> acceptances.add(due, Instant.now()));
        });
        return requested;
    }

    private void dropBackfill(int rows) throws IOException {
        var lines = new ArrayList<>(List.of("Order,Tracking number"));
        IntStream.range(0, rows).forEach(row -> lines.add("A-" + row + "," + next(BACKFILL)));
        Files.write(rig.home().backfillFolder().resolve("last-year.csv"), lines);
    }

    /** Measured from the first call to the last, as a fixed window's edges would add or lose a whole batch. */
    private double registeredPerSecond(Instant from, String prefix) {
        List<TrackingCall> calls = provider.calls().stream()
                .filter(call -> !call.at().isBefore(from))
                .toList();
        if (calls.size() < 2) {
            return 0;
        }
        long records = calls.stream()
                .skip(1)
                .flatMap(call -> call.registered().stream())
                .filter(number -> number.startsWith(prefix))
                .count();
        Instant last = calls.get(calls.size() - 1).at();
        return records * 1e3 / Duration.between(calls.get(0).at(), last).toMillis();
    }

    private Latencies latenciesOf(Map<String, Instant> requested) throws InterruptedException {
        FixedRate.await(() -> requested.keySet().stream().allMatch(provider::isTracking), Duration.ofSeconds(10));
        var arrived = new HashMap<String, Instant>();
        provider.calls().forEach(call -> call.registered().forEach(number -> arrived.put(number, call.at())));
        return Latencies.of(requested, arrived);
    }

    private Figure refused() {
        long refused =
                provider.calls().stream().filter(call -> call.status() == 429).count();
        return atMost("calls refused with 429", (double) refused, 0);
    }

    private Figure sentTwice() {
        List<String> sent = provider.calls().stream()
                .flatMap(call -> call.numbers().stream())
                .toList();
        return atMost("records sent twice", sent.size() - Set.copyOf(sent).size(), 0);
    }

    private String next(String prefix) {
        return prefix + (FIRST_NUMBER + numbers++);
    }
}
