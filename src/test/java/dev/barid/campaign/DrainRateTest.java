package dev.barid.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DrainRateTest {
    private static final long MILLISECOND = 1_000_000;

    @Test
    void theRateFollowsTheLaneUpAndDown() {
        DrainRate fast = DrainRate.first(500, 0).next(30_500, 600 * MILLISECOND);

        assertThat(fast.perSecond()).isEqualTo(50_000);
        assertThat(fast.next(30_600, 1_600 * MILLISECOND).perSecond()).isEqualTo(100);
    }

    @Test
    void oneBatchRightAfterAReadingIsNotTakenForARate() {
        DrainRate burst = DrainRate.first(0, 0).next(1_000, MILLISECOND);

        assertThat(burst.perSecond()).isZero();
        assertThat(burst.next(1_000, 1_000 * MILLISECOND).perSecond()).isEqualTo(1_000);
    }
}
