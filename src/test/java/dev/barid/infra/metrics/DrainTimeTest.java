package dev.barid.infra.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DrainTimeTest {

    @Test
    void theTimeToDrainIsTheBacklogOverWhatIsLeftOfTheCapacity() {
        assertThat(DrainTime.of(50_000, 120, 20)).isEqualTo(new DrainTime(500L, "8 min 20 s", false));
        assertThat(DrainTime.of(1, 120, 120)).isEqualTo(new DrainTime(null, "never at this rate", false));
        assertThat(DrainTime.of(0, 120, 500).seconds()).isZero();
    }
}
