package dev.barid.console.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class TimeAxisTest {
    private static final Instant NOW = Instant.parse("2027-03-30T10:07:34Z");

    private static TimeAxis days(String first, String last, String zone) {
        return TimeAxis.ofDates(LocalDate.parse(first), LocalDate.parse(last), TimeAxis.Width.DAY, ZoneId.of(zone));
    }

    @Test
    void theDayOnWhichTheClocksGoForwardHas23Hours() {
        assertThat(days("2027-03-27", "2027-03-29", "Europe/London").edges())
                .map(Instant::toString)
                .containsExactly(
                        "2027-03-27T00:00:00Z", "2027-03-28T00:00:00Z", "2027-03-28T23:00:00Z", "2027-03-29T23:00:00Z");
    }

    @Test
    void aDayThatHasNoMidnightStartsAtItsFirstHour() {
        assertThat(days("2026-09-05", "2026-09-06", "America/Santiago").edges())
                .map(Instant::toString)
                .containsExactly("2026-09-05T04:00:00Z", "2026-09-06T04:00:00Z", "2026-09-07T03:00:00Z");
    }

    @Test
    void whereAZoneIsNotWholeHoursFromUtcTheNoteSaysWhenADayStarts() {
        TimeAxis axis = days("2027-03-01", "2027-03-02", "Asia/Kathmandu");

        assertThat(axis.edges())
                .map(Instant::toString)
                .containsExactly("2027-02-28T19:00:00Z", "2027-03-01T19:00:00Z", "2027-03-02T19:00:00Z");
        assertThat(axis.labelOf(0)).isEqualTo("Mon 1 Mar 2027");
        assertThat(axis.zoneNote()).endsWith("a day here runs from 00:45 to 00:45.");
    }

    @Test
    void everyRangeEndsWithThePresentAndHasAFewRoundTicks() {
        for (ChartRange range : ChartRange.values()) {
            TimeAxis axis = range.axis(NOW, ZoneId.of("Asia/Kolkata"));
            assertThat(NOW).isBetween(axis.edges().get(axis.columns() - 1), axis.end());
            assertThat(axis.ticks()).hasSizeBetween(4, 5);
        }
        assertThat(ChartRange.HOUR.axis(NOW, ZoneId.of("Asia/Kolkata")).ticks())
                .map(TimeAxis.Tick::label)
                .containsExactly("14:45", "15:00", "15:15", "15:30");
        assertThat(ChartRange.DAY.axis(NOW, ZoneId.of("Asia/Tokyo")).ticks())
                .map(TimeAxis.Tick::label)
                .containsExactly("30 Mar", "06:00", "12:00", "18:00");
    }
}
