package dev.barid.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.Call;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A benchmark is only as honest as its arithmetic. */
class ArrivalsTest {
    private static Instant at(int millis) {
        return Instant.EPOCH.plusMillis(millis);
    }

    private static Call call(String to, int millis, boolean accepted) {
        return new Call(at(millis), "from", to, null, "text", null, Map.of(), accepted ? 201 : 429, accepted, null);
    }

    private final Arrivals arrivals = new Arrivals(
            List.of(call("a", 900, false), call("a", 1_100, true), call("b", 1_899, true), call("c", 1_900, true)),
            at(0),
            at(2_000));

    @Test
    void theFullestSecondMayStartAnywhereAndCountsRefusedCallsToo() {
        assertThat(arrivals.fullestSecond()).isEqualTo(3);
        assertThat(arrivals.perSecond()).isEqualTo(2);
    }

    @Test
    void latencyRunsToAcceptanceAndALostMessageMissesEveryTarget() {
        var requested = Map.of("a", at(100), "lost", at(100));

        assertThat(arrivals.latency(requested, 0.5)).isEqualTo(1_000);
        assertThat(Figure.atMost("p99", arrivals.latency(requested, 0.99), 2_000)
                        .isMet())
                .isFalse();
    }
}
