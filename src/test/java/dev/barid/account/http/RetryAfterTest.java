package dev.barid.account.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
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
}
