package dev.barid.account.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FirstCallTest {
    private static final Rate ONE_A_SECOND = Rate.perSecond(1);

    private final AtomicLong nanos = new AtomicLong();
    private final FirstCall first = new FirstCall(nanos::get);

    private int mostCallsAt(int millis) {
        nanos.set(Duration.ofMillis(millis).toNanos());
        return first.mostCallsAtOnce(ONE_A_SECOND);
    }

    @Test
    void theSecondCallKeepsItsDistanceFromTheEndOfTheFirst() {
        assertThat(mostCallsAt(0)).isOne();
        first.begin();
        assertThat(mostCallsAt(200)).isZero();
        first.end(false);

        assertThat(mostCallsAt(1_199)).isZero();
        assertThat(mostCallsAt(1_200)).isGreaterThan(1);
    }

    @Test
    void aFirstCallThatHangsCountsAsEndedAfterASecond() {
        first.begin();

        assertThat(mostCallsAt(1_999)).isZero();
        assertThat(mostCallsAt(2_000)).isGreaterThan(1);
    }

    @Test
    void aWithheldCallHoldsNothingUp() {
        first.begin();
        first.end(true);

        assertThat(mostCallsAt(0)).isGreaterThan(1);
    }
}
