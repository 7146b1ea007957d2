package dev.barid.provider.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.http.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.MissingNode;

class HttpReplyTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                             | 120
            Mon, 04 Jan 2027 09:02:00 GMT   | 120
            Monday, 04-Jan-27 09:02:00 GMT  | 120
            Mon Jan  4 09:02:00 2027        | 120
            Mon, 04 Jan 2027 08:00:00 GMT   | 0
            soon                            | 0
            -5                              | 0
                                            | 0
            """)
    void retryAfterIsReadInEveryFormThatHttpHas(String header, long seconds) {
        assertThat(RetryAfter.parse(header, NOW)).isEqualTo(Duration.ofSeconds(seconds));
    }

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
        assertThat(new HttpReply(status, MissingNode.getInstance(), Duration.ZERO).outcome(null, Optional.empty()))
                .isEqualTo(failure.outcome("http_" + status));
    }
}
