package dev.barid.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.campaign.Schedule;
import dev.barid.campaign.SpreadTimetable;
import dev.barid.catalog.Channel;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;

/** Each property is checked against a walk along the zone's clock, a minute at a time, which shares no code with the rules. */
class ClockChangesTest {
    /** Whole and half-hour offsets, a 45-minute one, a half-hour change, a two-hour one, and changes at midnight. */
    private static final List<String> ZONES = List.of(
            "Europe/London",
            "America/New_York",
            "Australia/Adelaide",
            "America/St_Johns",
            "Australia/Lord_Howe",
            "Pacific/Chatham",
            "Antarctica/Troll",
            "America/Santiago",
            "America/Havana",
            "Asia/Beirut");

    private static final SendingRules RULES = new SendingRules(
            "news",
            TrafficClass.BULK,
            null,
            List.of(Channel.SMS),
            Map.of(),
            null,
            true,
            1,
            false,
            List.of(),
            false,
            false,
            null,
            null);

    record Change(ZoneId zone, ZoneOffsetTransition transition) {
        Instant near(int minutes) {
            return transition.getInstant().plus(Duration.ofMinutes(minutes));
        }

        LocalDateTime wallClock(int minutes) {
            return transition.getDateTimeBefore().plusMinutes(minutes);
        }
    }

    @Provide
    Arbitrary<Change> changes() {
        return Arbitraries.of(ZONES.stream()
                .map(ZoneId::of)
                .flatMap(zone -> Stream.iterate(
                                zone.getRules().nextTransition(Instant.parse("2027-01-01T00:00:00Z")),
                                last -> zone.getRules().nextTransition(last.getInstant()))
                        .limit(2)
                        .map(transition -> new Change(zone, transition)))
                .toList());
    }

    private static Instant firstMinute(Instant from, Predicate<Instant> wanted) {
        return Stream.iterate(from, minute -> minute.plusSeconds(60))
                .limit(5 * 24 * 60)
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isQuiet(QuietHours hours, Instant instant, ZoneId zone) {
        int minute = instant.atZone(zone).get(ChronoField.MINUTE_OF_DAY);
        int start = hours.start().get(ChronoField.MINUTE_OF_DAY);
        return Math.floorMod(minute - start, 1440)
                < Math.floorMod(hours.end().get(ChronoField.MINUTE_OF_DAY) - start, 1440);
    }

    /** The clock shows this time, or has just jumped over it. */
    private static boolean reaches(Instant minute, ZoneId zone, LocalDateTime time) {
        LocalDateTime shown = LocalDateTime.ofInstant(minute, zone);
        return shown.equals(time)
                || (shown.isAfter(time)
                        && LocalDateTime.ofInstant(minute.minusSeconds(60), zone)
                                .isBefore(time));
    }

    private static Optional<PolicyDecision> decide(
            QuietHours hours, ZoneId zone, Instant now, Instant expiry, double jitter) {
        return SendPolicy.evaluate(
                new SendCandidate(
                        RULES,
                        expiry,
                        new ConsentStatus(List.of(), false, false, false),
                        false,
                        null,
                        Set.of(),
                        hours,
                        zone,
                        jitter),
                now);
    }

    @Property(seed = "1", tries = 3_000)
    void aMessageWaitsExactlyUntilTheClockNextReachesTheEndOfQuietHours(
            @ForAll("changes") Change change,
            @ForAll @IntRange(min = -16, max = 16) int endQuarters,
            @ForAll @IntRange(min = 1, max = 95) int lengthQuarters,
            @ForAll @IntRange(min = -900, max = 300) int minutes) {
        LocalTime end = change.wallClock(15 * endQuarters).toLocalTime();
        var hours = new QuietHours(end.minusMinutes(15L * lengthQuarters), end);
        Instant now = change.near(minutes);
        ZoneId zone = change.zone();
        Instant expiry = now.plus(Duration.ofDays(5));

        boolean quiet = isQuiet(hours, now, zone);
        Statistics.label("quiet").collect(quiet).coverage(cases -> {
            cases.check(true).percentage(share -> share > 25);
            cases.check(false).percentage(share -> share > 25);
        });
        if (!quiet) {
            assertThat(decide(hours, zone, now, expiry, 0)).isEmpty();
            return;
        }
        Instant expected = firstMinute(
                now.plusSeconds(60),
                minute -> !isQuiet(hours, minute, zone)
                        && Stream.of(0, 1)
                                .anyMatch(back -> reaches(
                                        minute,
                                        zone,
                                        LocalDate.ofInstant(minute, zone)
                                                .minusDays(back)
                                                .atTime(end))));
        assertThat(decide(hours, zone, now, expiry, 0))
                .contains(new PolicyDecision(SuppressionReason.QUIET_HOURS, expected));
        Instant jittered = decide(hours, zone, now, expiry, 0.999).orElseThrow().deferUntil();
        assertThat(jittered).isBetween(expected, expected.plus(Duration.ofMinutes(10)));
        assertThat(isQuiet(hours, jittered, zone)).isFalse();
        assertThat(decide(hours, zone, now, expected, 0))
                .contains(new PolicyDecision(SuppressionReason.QUIET_HOURS, null));
        assertThat(decide(hours, zone, now, expected.plusSeconds(1), 0.999)
                        .orElseThrow()
                        .deferUntil())
                .isBefore(expected.plusSeconds(1));
    }

    @Property(seed = "2", tries = 3_000)
    void aLocalSendStartsWhenTheClockFirstReachesItsTime(
            @ForAll("changes") Change change,
            @ForAll @IntRange(min = -200, max = 200) int wallMinutes,
            @ForAll @IntRange(min = -400, max = 400) int acceptedMinutes,
            @ForAll Schedule.IfPast ifPast) {
        LocalDateTime time = change.wallClock(wallMinutes);
        Instant accepted = change.near(acceptedMinutes);
        ZoneId zone = change.zone();
        Optional<Instant> coming = Stream.iterate(accepted, minute -> minute.plusSeconds(60))
                .limit(900)
                .filter(minute -> reaches(minute, zone, time))
                .findFirst();

        Statistics.label("passed").collect(coming.isEmpty()).coverage(cases -> {
            cases.check(true).percentage(share -> share > 25);
            cases.check(false).percentage(share -> share > 25);
        });
        Optional<Instant> start =
                new Schedule(accepted, null, time, ifPast, Duration.ZERO, Duration.ofHours(1), null).startIn(zone);

        assertThat(start).isEqualTo(coming.or(() -> switch (ifPast) {
            case SUPPRESS -> Optional.empty();
            case SEND_NOW -> Optional.of(accepted);
            case NEXT_DAY -> Optional.of(firstMinute(accepted, minute -> reaches(minute, zone, time.plusDays(1))));
        }));
    }

    @Example
    void aMissingTimeMovesToTheNextValidOneAndARepeatedOneIsItsFirst() {
        Function<String, Instant> onLordHowe = time -> new Schedule(
                        Instant.parse("2027-01-01T00:00:00Z"),
                        null,
                        LocalDateTime.parse(time),
                        Schedule.IfPast.SUPPRESS,
                        Duration.ZERO,
                        Duration.ofHours(1),
                        null)
                .startIn(ZoneId.of("Australia/Lord_Howe"))
                .orElseThrow();

        assertThat(onLordHowe.apply("2027-10-03T02:10"))
                .isEqualTo(OffsetDateTime.parse("2027-10-03T02:30+11:00").toInstant());
        assertThat(onLordHowe.apply("2027-04-04T01:45"))
                .isEqualTo(OffsetDateTime.parse("2027-04-04T01:45+11:00").toInstant());
    }

    @Property(seed = "3", tries = 500)
    void aSpreadMakesDueExactlyThoseWhoseTimeHasCome(
            @ForAll @IntRange(min = 1, max = 300) int size,
            @ForAll @IntRange(max = 1_000) int spread,
            @ForAll @IntRange(min = -5, max = 1_100) int elapsed) {
        var timetable = new SpreadTimetable(Instant.EPOCH, Duration.ofMillis(spread), size);
        Instant now = Instant.ofEpochMilli(elapsed);

        assertThat((long) timetable.countDueBy(now))
                .isEqualTo(IntStream.range(0, size)
                        .filter(position -> !timetable.dueAt(position).isAfter(now))
                        .count());
    }
}
