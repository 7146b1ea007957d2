package dev.barid.provider.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpReplyTest {
    @ParameterizedTest
    @CsvSource({
        "429, THROTTLED",
        "503, UNAVAILABLE",
        "500, SERVER_ERROR",
        "502, NO_ANSWER",
        "504, NO_ANSWER",
        "200, NO_ANSWER",
        "401, ACCOUNT_INCIDENT",
        "404, ACCOUNT_INCIDENT",
        "301, ACCOUNT_INCIDENT"
    })
    void aReplyThatIsOnlyAPageIsClassedByItsStatus(int status, Failure failure) {
        assertThat(new HttpReply(status, "<html>", Duration.ZERO, header -> Optional.empty())
                        .outcome(null, Optional.empty()))
                .isEqualTo(failure.outcome("http_" + status));
    }
}
