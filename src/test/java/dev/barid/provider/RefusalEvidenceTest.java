package dev.barid.provider;

import static dev.barid.provider.RefusalEvidence.Conclusion.ADDRESS_IS_WRONG;
import static dev.barid.provider.RefusalEvidence.Conclusion.SETTING_IS_WRONG;
import static dev.barid.provider.RefusalEvidence.Conclusion.UNCLEAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.RefusalEvidence.Conclusion;
import dev.barid.simulator.PushServices;
import dev.barid.testing.TestClock;
import dev.barid.vendor.Pushes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefusalEvidenceTest {
    private final TestClock clock = new TestClock(Instant.EPOCH);
    private final RefusalEvidence evidence = new RefusalEvidence(clock);

    @Test
    void oneAcceptanceCountsAgainstOneToken() {
        evidence.accepted(Pushes.to("good"));

        assertThat(refuse(3)).containsExactly(ADDRESS_IS_WRONG, UNCLEAR, UNCLEAR);
    }

    @Test
    void anotherAppsOrTopicsAcceptanceProvesNothing() {
        evidence.accepted(Pushes.of("good", TrafficClass.BULK, "other-app", PushServices.APNS_TOPIC));
        evidence.accepted(Pushes.of("good", TrafficClass.BULK, "shop-app", "other.topic"));

        assertThat(refuse(1)).containsExactly(UNCLEAR);
    }

    @Test
    void oneStaleTokenIsNeverARun() {
        assertThat(IntStream.range(0, 50).mapToObj(any -> evidence.refused(Pushes.to("stale"))))
                .containsOnly(UNCLEAR);
    }

    @Test
    void aQuietAccountsStaleTokensDoNotAddUp() {
        assertThat(refuse(9)).containsOnly(UNCLEAR);
        clock.advance(Duration.ofMinutes(11));

        assertThat(evidence.refused(Pushes.to("another"))).isEqualTo(UNCLEAR);
    }

    @Test
    void aRunIsAnIncidentOnlyOnceNothingHasBeenAcceptedForAMinute() {
        evidence.accepted(Pushes.to("good"));
        assertThat(refuse(30)).doesNotContain(SETTING_IS_WRONG);

        clock.advance(Duration.ofSeconds(61));

        assertThat(refuse(1)).containsExactly(SETTING_IS_WRONG);
    }

    @Test
    void anIncidentEndsWithAnAcceptanceOrWithTime() {
        assertThat(refuse(10)).endsWith(UNCLEAR, SETTING_IS_WRONG);
        clock.advance(Duration.ofMinutes(11));
        assertThat(refuse(10)).startsWith(UNCLEAR).endsWith(SETTING_IS_WRONG);

        evidence.accepted(Pushes.to("good"));
        clock.advance(Duration.ofMinutes(2));

        assertThat(refuse(2)).containsExactly(ADDRESS_IS_WRONG, UNCLEAR);
    }

    private List<Conclusion> refuse(int tokens) {
        return IntStream.range(0, tokens)
                .mapToObj(token -> evidence.refused(Pushes.to("stale" + token)))
                .toList();
    }
}
