package dev.barid.infra.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    private static List<String> next(String cron, String after, String zone, int count) {
        ZoneId in = ZoneId.of(zone);
        return Stream.iterate(
                        OffsetDateTime.parse(after).toInstant(),
                        time -> Cron.parse(cron).next(time, in))
                .skip(1)
                .limit(count)
                .map(time -> time.atZone(in).toOffsetDateTime().toString().substring("2027-".length()))
                .toList();
    }

    @Test
    void aDailyTimeStaysTheSameLocalTimeAcrossAClockChange() {
        assertThat(next("0 9 * * *", "2027-03-26T09:00+01:00", "Europe/Berlin", 2))
                .containsExactly("03-27T09:00+01:00", "03-28T09:00+02:00");
    }

    @Test
    void aTimeThatIsSkippedFallsDueOnceJustAfterTheChange() {
        assertThat(next("15,30 2 * * *", "2027-03-27T12:00+01:00", "Europe/Berlin", 2))
                .containsExactly("03-28T03:00+02:00", "03-29T02:15+02:00");
    }

    @Test
    void aTimeThatIsRepeatedFallsDueOnce() {
        assertThat(next("30 2 * * *", "2027-10-30T12:00+02:00", "Europe/Berlin", 2))
                .containsExactly("10-31T02:30+02:00", "11-01T02:30+01:00");
        assertThat(next("30 2 * * *", "2027-10-31T02:10+01:00", "Europe/Berlin", 1))
                .containsExactly("11-01T02:30+01:00");
    }

    @Test
    void oneForEveryHourGoesOnThroughBothHalvesOfARepeatedHour() {
        assertThat(next("*/30 * * * *", "2027-10-31T01:45+02:00", "Europe/Berlin", 5))
                .containsExactly(
                        "10-31T02:00+02:00",
                        "10-31T02:30+02:00",
                        "10-31T02:00+01:00",
                        "10-31T02:30+01:00",
                        "10-31T03:00+01:00");
    }

    @Test
    void aDayThatAMonthLacksIsItsLastDay() {
        assertThat(next("0 9 31 * *", "2027-01-01T00:00Z", "UTC", 4))
                .containsExactly("01-31T09:00Z", "02-28T09:00Z", "03-31T09:00Z", "04-30T09:00Z");
        assertThat(next("0 9 15,30 2,3 *", "2028-01-01T00:00Z", "UTC", 5))
                .containsExactly("02-15T09:00Z", "02-29T09:00Z", "03-15T09:00Z", "03-30T09:00Z", "02-15T09:00Z");
        assertThat(next("0 9 30-31 * *", "2027-01-31T00:00Z", "UTC", 3))
                .containsExactly("01-31T09:00Z", "02-28T09:00Z", "03-30T09:00Z");
        assertThat(next("0 9 30 2 *", "2027-01-01T00:00Z", "UTC", 1)).containsExactly("02-28T09:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 9 * * SUN", "0 9 * * 0", "0 9 * * 7", "0  9 ? * sun"})
    void sundayIsSpeltAsUnixSpellsIt(String cron) {
        assertThat(next(cron, "2027-01-01T00:00Z", "UTC", 1)).containsExactly("01-03T09:00Z");
    }

    /** The reference looks at every minute, around the clock changes of zones whose changes are unusual. */
    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Antarctica/Troll"})
    void everyTwentyMinutesIsFoundWhereALookAtEachMinuteFindsIt(String name) {
        ZoneId zone = ZoneId.of(name);
        Cron cron = Cron.parse("*/20 * * * *");
        var change = zone.getRules().nextTransition(Instant.parse("2027-01-01T00:00:00Z"));
        Instant backwards =
                (change.isOverlap() ? change : zone.getRules().nextTransition(change.getInstant())).getInstant();

        for (int minutes = -200; minutes < 200; minutes += 7) {
            Instant after = backwards.plusSeconds(60L * minutes);
            Instant expected = Stream.iterate(after.plusSeconds(60), time -> time.plusSeconds(60))
                    .filter(time -> time.atZone(zone).getMinute() % 20 == 0)
                    .findFirst()
                    .orElseThrow();
            assertThat(cron.next(after, zone)).as("after " + after).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0 9 * *",
                "0 0 9 * * *",
                "60 9 * * *",
                "0 9 32 * *",
                "0 9 * * FUN",
                "0 9 1 * MON",
                "*/0 * * * *",
                "0 9 31W 2 *"
            })
    void whatIsUnclearOrNeverDueIsRefused(String cron) {
        assertThatThrownBy(() -> Cron.parse(cron)).isInstanceOf(BadValue.class);
    }
}
