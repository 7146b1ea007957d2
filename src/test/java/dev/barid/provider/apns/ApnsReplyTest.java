package dev.barid.provider.apns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ApnsReplyTest {
    @Test
    void a410WithANewReasonIsADeadTokenToo() {
        assertThat(outcomeOf410("{\"reason\": \"SomethingNew\", \"timestamp\": 1700000000123}"))
                .isEqualTo(new CallOutcome.Refused(
                        Refusal.INVALID_ADDRESS, "SomethingNew", Instant.ofEpochMilli(1_700_000_000_123L)));
    }

    @Test
    void aProxys410ProvesNothingOfTheToken() {
        assertThat(outcomeOf410("<html>Gone</html>")).isEqualTo(Refusal.REJECTED.outcome("http_410"));
    }

    private static CallOutcome outcomeOf410(String body) {
        return new ApnsReply(new HttpReply(410, body, Duration.ZERO, header -> Optional.empty())).outcomeByStatus();
    }
}
