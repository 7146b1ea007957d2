package dev.barid.bench;

import static java.util.stream.Collectors.toMap;

import dev.barid.simulator.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The calls that reached the simulator in a stretch of time. Every figure comes from here, and none from the hub. */
record Arrivals(List<Call> calls, Instant from, Instant until) {
    Arrivals where(Predicate<Call> kind) {
        return new Arrivals(calls.stream().filter(kind).toList(), from, until);
    }

    Arrivals accepted() {
        return where(Call::accepted);
    }

    double perSecond() {
        return calls.size() * 1e3 / Duration.between(from, until).toMillis();
    }

    /** Over every window of a second, wherever it starts. */
    int fullestSecond() {
        List<Instant> times = calls.stream().map(Call::at).sorted().toList();
        int fullest = 0;
        for (int first = 0, last = 0; last < times.size(); last++) {
            while (!times.get(first).plusSeconds(1).isAfter(times.get(last))) {
                first++;
            }
            fullest = Math.max(fullest, last - first + 1);
        }
        return fullest;
    }

    /**
     * Milliseconds from when each message was due to be requested until the provider took it. One that never arrived
     * counts as infinitely late.
     */
    double latency(Map<String, Instant> requested, double quantile) {
        Map<String, Instant> arrived =
                accepted().calls().stream().collect(toMap(Call::to, Call::at, (first, again) -> first));
        return latency(requested, arrived, quantile);
    }

    static double latency(Map<String, Instant> requested, Map<String, Instant> arrived, double quantile) {
        double[] latencies = requested.entrySet().stream()
                .mapToDouble(request -> arrived.containsKey(request.getKey())
                        ? Duration.between(request.getValue(), arrived.get(request.getKey()))
                                        .toNanos()
                                / 1e6
                        : Double.POSITIVE_INFINITY)
                .sorted()
                .toArray();
        return quantile(latencies, quantile);
    }

    static double quantile(double[] sorted, double quantile) {
        return sorted[(int) Math.ceil(quantile * sorted.length) - 1];
    }
}
