package dev.barid.bench.measure;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The calls that reached the provider in a period. Every rate and latency is taken from these, not the hub. */
public record Arrivals(List<Arrival> calls, Instant from, Instant until) {
    private static final long SECOND = 1_000_000;

    public Arrivals where(Predicate<Arrival> kind) {
        return new Arrivals(calls.stream().filter(kind).toList(), from, until);
    }

    /** Keeps those of the calls that fall in the period. */
    static Arrivals between(List<Arrival> calls, Instant from, Instant until) {
        long first = Arrival.microsOf(from);
        long last = Arrival.microsOf(until);
        return new Arrivals(calls, from, until).where(call -> call.micros() >= first && call.micros() < last);
    }

    public Arrivals accepted() {
        return where(Arrival::accepted);
    }

    public int count() {
        return calls.size();
    }

    /** The same calls, in a period that ends with the last of them. */
    public Arrivals trimmed() {
        Optional<Arrival> last = calls.stream().max(Comparator.comparingLong(Arrival::micros));
        return new Arrivals(calls, from, last.map(Arrival::at).orElse(until));
    }

    public double seconds() {
        return Duration.between(from, until).toNanos() / 1e9;
    }

    public double perSecond() {
        return count() / seconds();
    }

    /** The most calls in any window of one second, wherever it starts. */
    public int maxInAnySecond() {
        long[] times = calls.stream().mapToLong(Arrival::micros).sorted().toArray();
        int fullest = 0;
        for (int first = 0, last = 0; last < times.length; last++) {
            while (times[first] + SECOND <= times[last]) {
                first++;
            }
            fullest = Math.max(fullest, last - first + 1);
        }
        return fullest;
    }

    /** The number of calls in each second, from the first call on. */
    public List<Integer> eachSecond() {
        LongSummaryStatistics times = calls.stream().mapToLong(Arrival::micros).summaryStatistics();
        int[] counts = new int[calls.isEmpty() ? 0 : (int) ((times.getMax() - times.getMin()) / SECOND) + 1];
        calls.forEach(call -> counts[(int) ((call.micros() - times.getMin()) / SECOND)]++);
        return IntStream.of(counts).boxed().toList();
    }

    /** Messages that the provider took more than once. */
    public int duplicates() {
        long[] messages =
                accepted().calls.stream().mapToLong(Arrival::phone).sorted().toArray();
        return (int) IntStream.range(1, messages.length)
                .filter(index -> messages[index] == messages[index - 1])
                .count();
    }

    /** When the provider first took a message to each of these phones. */
    public Map<Long, Instant> timesOf(Set<Long> phones) {
        return calls.stream()
                .filter(call -> call.accepted() && phones.contains(call.phone()))
                .collect(toMap(Arrival::phone, Arrival::at, (first, again) -> first));
    }
}
