package dev.barid.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BackPressureTest {
    private static final Lane BULK = Lane.parse("sms.bulk");

    private final AtomicLong now = new AtomicLong();
    private final BackPressure pressure = new BackPressure(now::get);

    private void pass(int millis) {
        now.addAndGet(Duration.ofMillis(millis).toNanos());
    }

    @Test
    void aBulkLaneIsSlowedButNeverStopped() {
        int claimed = 0;
        for (int step = 0; step < 100; step++) {
            pressure.apply();
            int allowed = pressure.allow(BULK, 1_000);
            pressure.claimed(BULK, allowed);
            claimed += allowed;
            pass(10);
        }

        assertThat(claimed).isEqualTo(500);
    }

    @Test
    void whatOneAccountCannotUseIsLeftToTheNext() {
        pressure.apply();
        assertThat(pressure.allow(BULK, 1_000)).isEqualTo(50);

        pressure.claimed(BULK, 1);

        assertThat(pressure.allow(BULK, 1_000)).isEqualTo(49);
    }

    @Test
    void otherClassesAreNotSlowed() {
        pressure.apply();

        assertThat(pressure.allow(Lane.parse("sms.transactional"), 1_000)).isEqualTo(1_000);
        assertThat(pressure.allow(Lane.parse("sms.normal"), 1_000)).isEqualTo(1_000);
    }

    @Test
    void itEndsByItself() {
        assertThat(pressure.allow(BULK, 1_000)).isEqualTo(1_000);
        pressure.apply();

        pass(100);

        assertThat(pressure.allow(BULK, 1_000)).isEqualTo(1_000);
    }
}
