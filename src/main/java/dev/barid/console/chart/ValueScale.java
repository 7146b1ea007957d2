package dev.barid.console.chart;

import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.ClusterMetrics;
import java.time.Duration;
import java.util.stream.LongStream;

/** What a chart's values are, and so how its vertical axis is divided and written. */
enum ValueScale {
    COUNT,
    /** A count in one slot of the metrics, written as a rate. */
    PER_SECOND,
    MILLISECONDS,
    PER_MILLE;

    private static final int MAX_STEPS = 4;
    private static final long[] ROUND_SECONDS = {1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1_200, 1_800};

    String format(long value) {
        return switch (this) {
            case COUNT -> Formats.of(value);
            case PER_SECOND -> Formats.rate((double) value / ClusterMetrics.SLOT.toSeconds());
            case MILLISECONDS -> Formats.of(Duration.ofMillis(value));
            case PER_MILLE -> Formats.percent(value / 1e3);
        };
    }

    /** The smallest round distance between the axis's marks that needs only a few to reach the peak. */
    long stepFor(long peak) {
        LongStream round = this == MILLISECONDS
                ? LongStream.concat(LongStream.of(ROUND_SECONDS), oneTwoFive(3_600))
                        .map(seconds -> seconds * 1_000)
                : oneTwoFive(1);
        return round.filter(step -> step * MAX_STEPS >= peak).findFirst().orElse(peak);
    }

    private static LongStream oneTwoFive(long unit) {
        return LongStream.iterate(unit, power -> power * 10)
                .limit(12)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power));
    }
}
