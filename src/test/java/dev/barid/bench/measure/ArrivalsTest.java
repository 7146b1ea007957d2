package dev.barid.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
    private static Instant at(int millis) {
        return Instant.EPOCH.plusMillis(millis);
    }

    private static Arrival call(String to, String text, int millis, boolean accepted) {
        return Arrival.of(at(millis), to, text, accepted);
    }

    private final Arrivals arrivals = new Arrivals(
            List.of(
                    call("+1", "Code 0 for 493021", 900, false),
                    call("+1", "Code 0 for 493021", 1_100, true),
                    call("+2", "Offer 1 for Name", 1_899, true),
                    call("+3", "Offer 1 for Name", 1_900, true)),
            at(0),
            at(2_000));

    @Test
    void theFullestSecondMayStartAnywhereAndCountsRefusedCallsToo() {
        assertThat(arrivals.maxInAnySecond()).isEqualTo(3);
        assertThat(arrivals.perSecond()).isEqualTo(2);
        assertThat(arrivals.eachSecond()).containsExactly(3, 1);
    }

    @Test
    void latencyRunsToAcceptanceAndALostMessageMissesEveryTarget() {
        var due = Map.of(1L, at(100), 9L, at(100));

        Latencies latencies = Latencies.of(due, arrivals.timesOf(due.keySet()));

        assertThat(latencies.millisAt(50)).isCloseTo(1_000, within(1.0));
        assertThat(latencies.figures("code", 2_000)).extracting(Figure::isMet).containsExactly(true, false);
    }

    @Test
    void noLatenciesAtAllMissEveryTarget() {
        assertThat(Figure.atMost("p99", new Latencies().millisAt(99), 2_000).isMet())
                .isFalse();
    }

    @Test
    void aMessageIsDoubledOnlyIfTheProviderTookTheSameOneTwice() {
        var again = new ArrayList<>(arrivals.calls());
        again.add(call("+3", "Offer 1 for Name", 1_950, true));

        assertThat(arrivals.duplicates()).isZero();
        assertThat(new Arrivals(again, at(0), at(2_000)).duplicates()).isEqualTo(1);
    }
}
