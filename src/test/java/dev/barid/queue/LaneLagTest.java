package dev.barid.queue;

import static dev.barid.catalog.TrafficClass.BULK;
import static dev.barid.catalog.TrafficClass.TRANSACTIONAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LaneLagTest {
    private static final Lane CODES = new Lane("sms", TRANSACTIONAL);
    private static final Instant NOW = Instant.parse("2027-01-01T12:00:00Z");

    private long nanos;
    private final LaneLag lag = new LaneLag(() -> nanos);

    @BeforeEach
    void runFreelyForAMinute() {
        lag.heldBack(CODES);
        pass(60);
    }

    private void pass(int seconds) {
        nanos += Duration.ofSeconds(seconds).toNanos();
    }

    private Duration afterClaimingWhatWaited(int seconds) {
        lag.claimed(CODES, Stream.of(NOW, NOW.minusSeconds(seconds)), NOW);
        return lag.of(TRANSACTIONAL);
    }

    @Test
    void theLagIsTheOldestClaimedWaitUntilTheLaneEmptiesOrFallsSilent() {
        assertThat(afterClaimingWhatWaited(5)).hasSeconds(5);
        assertThat(lag.of(BULK)).isZero();
        lag.emptied(CODES);
        assertThat(lag.of(TRANSACTIONAL)).isZero();

        assertThat(afterClaimingWhatWaited(2)).hasSeconds(2);
        pass(3);
        assertThat(lag.of(TRANSACTIONAL)).isZero();
    }

    @Test
    void aWaitForALimitAPauseOrAnOutageIsNoLag() {
        assertThat(afterClaimingWhatWaited(30)).hasSeconds(30);
        lag.heldBack(CODES);
        assertThat(lag.of(TRANSACTIONAL)).isZero();

        pass(2);
        assertThat(afterClaimingWhatWaited(30)).hasSeconds(2);
    }

    @Test
    void aWaitForCallSlotsIsLagOnlyWhileRecordingTakesLongerThanTheCalls() {
        lag.recorded(CODES, NOW, NOW.plusMillis(10), NOW.plusMillis(900));
        lag.shortOfSlots(CODES);
        assertThat(afterClaimingWhatWaited(5)).hasSeconds(5);

        lag.recorded(CODES, NOW, NOW.plusMillis(890), NOW.plusMillis(900));
        lag.shortOfSlots(CODES);
        assertThat(afterClaimingWhatWaited(5)).isZero();
    }
}
