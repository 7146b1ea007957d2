package dev.barid.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A made-up machine that is full at 4,000 calls a second, under a campaign that takes whatever it gets. */
class HeadroomTest {
    private static final double FULL = 4_000;

    private long nanos;
    private double othersLoad;
    private double rate;
    private final CpuHeadroom headroom = new CpuHeadroom(() -> Math.min(1, othersLoad + rate / FULL), () -> nanos);

    private void run(int seconds, boolean withCodes) {
        for (int half = 0; half < 2 * seconds; half++) {
            rate = Math.min(FULL, headroom.paceOf(TrafficClass.BULK));
            headroom.started(TrafficClass.BULK, (int) rate / 2);
            if (withCodes) {
                headroom.started(TrafficClass.TRANSACTIONAL, 1);
            }
            nanos += 500_000_000;
            headroom.adjust();
        }
    }

    @Test
    void aCampaignLeavesPartOfTheMachineToLoginCodesOnlyWhileThereAreAny() {
        run(10, false);
        assertThat(rate).isEqualTo(FULL);

        run(15, true);
        assertThat(rate).isCloseTo(0.85 * FULL, within(50.0));
        assertThat(headroom.paceOf(TrafficClass.TRANSACTIONAL)).isInfinite();

        run(11, false);
        assertThat(rate).isEqualTo(FULL);
    }

    @Test
    void onAMachineThatOthersFillACampaignStillMovesAndRecoversAfterwards() {
        othersLoad = 1;
        run(30, true);
        assertThat(rate).isEqualTo(CpuHeadroom.LEAST_PACE);

        othersLoad = 0;
        run(15, true);
        assertThat(rate).isCloseTo(0.85 * FULL, within(50.0));
    }

    @Test
    void callsThatHaveStartedPutOffTheNextByThePace() {
        othersLoad = 1;
        run(30, true);
        nanos += 1_000_000_000;

        assertThat(headroom.await(TrafficClass.BULK, 500)).isEqualTo(37);
        headroom.started(TrafficClass.BULK, 37);

        assertThat(Duration.ofNanos(headroom.untilFree(TrafficClass.BULK))).isEqualTo(Duration.ofMillis(148));
        assertThat(headroom.untilFree(TrafficClass.NORMAL)).isZero();
        assertThat(headroom.await(TrafficClass.TRANSACTIONAL, 500)).isEqualTo(500);
    }

    @Test
    void nothingIsPacedOnASystemThatDoesNotTellItsLoad() {
        othersLoad = Double.NaN;
        run(5, true);
        assertThat(rate).isEqualTo(FULL);
    }
}
