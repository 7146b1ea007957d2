package dev.barid.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RefusalWatchTest {
    /** How often an account of 2,000 a second slows down in so many replies. */
    private static int slowdowns(int replies, double refusedShare) {
        var watch = new ThrottleDetector(Rate.perSecond(2_000));
        var random = new SplittableRandom(1);
        int slowdowns = 0;
        for (long reply = 0; reply < replies; reply++) {
            long now = reply * 500_000;
            if (random.nextDouble() >= refusedShare) {
                watch.passed(now);
            } else if (watch.refused(Duration.ZERO, 2_000, now).isPresent()) {
                slowdowns++;
            }
        }
        return slowdowns;
    }

    @Test
    void strayRefusalsDoNotSlowAFastAccountDown() {
        assertThat(slowdowns(200_000, 0.05)).isZero();
    }

    @Test
    void aRealLimitIsFoundWithinHalfASecond() {
        assertThat(slowdowns(1_000, 0.15)).isPositive();
    }

    @Test
    void strayRefusalsThatAreReportedInBatchesAreNoRun() {
        var detector = new ThrottleDetector(Rate.perSecond(13_000));
        for (long reply = 1; reply <= 100_000; reply++) {
            long now = reply * 80_000;
            detector.passed(now);
            for (int refusal = 0; reply > 13_000 && reply % 2_000 == 0 && refusal < 100; refusal++) {
                assertThat(detector.refused(Duration.ZERO, 13_000, now)).isEmpty();
            }
        }
    }
}
