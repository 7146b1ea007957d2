package dev.barid.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DateParserTest {
    private final DateParser dates = new DateParser(ZoneId.of("Asia/Kolkata"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-14",
                "2026/3/14",
                "14/03/2026",
                "3/14/26",
                "14.03.2026",
                "14 March 2026",
                "14-Mar-2026",
                "Mar 14, 2026",
                "MARCH 14 2026"
            })
    void aDayIsReadHoweverItIsSpelt(String text) {
        assertThat(dates.parse(text))
                .isEqualTo(new DateParser.Span(
                        Instant.parse("2026-03-13T18:30:00Z"), Instant.parse("2026-03-14T18:29:59Z")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-14T09:00:00Z",
                "2026-03-14 14:30",
                "2026-03-14T10:00:00.000+01:00",
                "2026-03-14 09:00:00 UTC",
                "3/14/2026 2:30 PM",
                "2026-03-14 10:00:00 +0100",
                "1773478800"
            })
    void aTimeWithoutAnOffsetIsTheTenants(String text) {
        assertThat(dates.parse(text).first()).isEqualTo("2026-03-14T09:00:00Z");
    }

    @Test
    void onlyTheColumnsOtherDatesSayWhichComesFirst() {
        assertThatThrownBy(() -> dates.parse("01/02/2026")).hasMessageContaining("its day or its month first");
        dates.learnFrom("12/25/2025");
        assertThat(dates.parse("01/02/2026").last()).isEqualTo("2026-01-02T18:29:59Z");
        dates.learnFrom("25/12/2025");
        assertThatThrownBy(() -> dates.parse("01/02/2026")).hasMessageContaining("its day or its month first");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-03-14",
                "2027-03-14 23:30:00 -0800",
                "2027-03-14T23:30:00.123Z",
                "20270314",
                "14.03.27",
                "3/14/2027 9:05 PM",
                "14-Mar-27",
                "14 MAR 2027 09:05",
                "Sunday, March 14, 2027",
                "14th March 2027",
                "Mar 14, 2027, 9:05 AM",
                "46460"
            })
    void aDayIsTheOneThatIsWritten(String text) {
        assertThat(dates.dayOf(text)).isEqualTo("2027-03-14");
    }
}
