package dev.barid.notification.intake;

import static dev.barid.catalog.TrafficClass.BULK;
import static dev.barid.catalog.TrafficClass.NORMAL;
import static dev.barid.catalog.TrafficClass.TRANSACTIONAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoadShedderTest {
    private static final Duration BEHIND = Duration.ofMillis(1_001);

    private Instant now = Instant.parse("2027-01-01T12:00:00Z");
    private final InstantSource time = () -> now;
    private final Map<TrafficClass, Duration> lags = new EnumMap<>(TrafficClass.class);
    private final LoadShedder shedder = new LoadShedder(
            trafficClass -> lags.getOrDefault(trafficClass, Duration.ZERO), time.withZone(ZoneOffset.UTC));

    /** Returns how many of 10,000 requests get in before the first refusal. */
    private int flood(String tenant, TrafficClass trafficClass, int recipients) {
        for (int admitted = 0; admitted < 10_000; admitted++) {
            try {
                shedder.admit(tenant, trafficClass, recipients);
            } catch (Problem refusal) {
                assertThat(refusal.code()).isEqualTo(Problem.Code.TOO_MANY_REQUESTS);
                assertThat(refusal.retryAfter()).isEqualTo(Duration.ofSeconds(1));
                return admitted;
            }
        }
        return 10_000;
    }

    @Test
    void aNodeThatIsBehindTakesABurstThenATrickleAndEverythingOnceItHasCaughtUp() {
        lags.put(TRANSACTIONAL, BEHIND);
        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(3_000);

        now = now.plusSeconds(1);
        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(100);

        lags.put(TRANSACTIONAL, Duration.ofSeconds(1));
        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(10_000);
    }

    @Test
    void aCampaignsBacklogRefusesNothing() {
        lags.put(BULK, Duration.ofHours(1));
        lags.put(NORMAL, Duration.ofHours(1));

        assertThat(TrafficClass.OF_MESSAGES)
                .allSatisfy(any -> assertThat(flood("shop", any, 1)).isEqualTo(10_000));
    }

    @Test
    void aFloodUsesUpOnlyItsOwnTenantsAllowanceForItsOwnClass() {
        lags.put(TRANSACTIONAL, BEHIND);

        assertThat(flood("shop", NORMAL, 1)).isEqualTo(3_000);
        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(3_000);
        assertThat(flood("other", TRANSACTIONAL, 1)).isEqualTo(3_000);
    }

    @Test
    void theAllowanceCountsRecipients() {
        lags.put(TRANSACTIONAL, BEHIND);

        assertThat(flood("shop", TRANSACTIONAL, 1_000)).isEqualTo(3);
        assertThat(flood("other", TRANSACTIONAL, 0)).isEqualTo(3_000);
    }

    @Test
    void theAllowanceGoesOnFillingAfterTheClockHasSteppedBack() {
        lags.put(TRANSACTIONAL, BEHIND);
        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(3_000);

        now = now.minus(Duration.ofHours(1));
        assertThat(flood("shop", TRANSACTIONAL, 1)).isZero();
        now = now.plusSeconds(1);

        assertThat(flood("shop", TRANSACTIONAL, 1)).isEqualTo(100);
    }
}
