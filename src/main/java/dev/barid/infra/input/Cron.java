package dev.barid.infra.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.LocalTimes;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/**
 * A cron expression of five fields, read in local time. A time that a clock change skips falls due just after the change,
 * and a time that it repeats falls due once. A day that a month lacks falls due on the month's last day.
 */
public final class Cron {
    private static final String EXPECTED = "must be a cron expression of five fields, such as \"0 9 * * MON\"";
    private static final int MAX_LENGTH = 200;
    private static final int DAYS_IN_EVERY_MONTH = 28;

    private final String text;
    private final CronExpression times;
    private final CronExpression onLastDays;
    private final int highestDay;
    /** It names no hour, so both halves of a repeated hour count. */
    private final boolean hourly;

    private Cron(String text, List<String> fields) {
        this.text = text;
        this.times = CronExpression.parse("0 " + String.join(" ", fields));
        this.onLastDays = CronExpression.parse("0 %s %s L %s *".formatted(fields.get(0), fields.get(1), fields.get(3)));
        this.highestDay = Stream.of(fields.get(2).split(",", -1))
                .map(days -> days.replaceFirst("-\\d+$", ""))
                .filter(day -> day.matches("\\d{1,2}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
        this.hourly = fields.get(1).equals("*");
    }

    /** @throws BadValue if it is no such expression */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Cron parse(String text) {
        List<String> fields = List.of(text.strip().split("\\s+", -1));
        BadValue.check(text.length() <= MAX_LENGTH && fields.size() == 5, EXPECTED);
        // Unix takes the two for alternatives, and Spring and Quartz do not.
        BadValue.check(
                isAny(fields.get(2)) || isAny(fields.get(4)),
                "cannot name both days of the month and days of the week; MON#1 is a month's first Monday");
        try {
            var cron = new Cron(text, fields);
            BadValue.check(cron.nextLocal(LocalDateTime.of(2024, 1, 1, 0, 0)) != null, "never falls due");
            return cron;
        } catch (IllegalArgumentException e) {
            throw new BadValue(EXPECTED);
        }
    }

    private static boolean isAny(String field) {
        return field.equals("*") || field.equals("?");
    }

    /** The first occurrence after an instant, and never at it. */
    public Instant next(Instant after, ZoneId zone) {
        // A repeated hour sets the local time back, by less than this.
        Instant earliest = hourly ? after.plus(Duration.ofHours(2)) : after;
        LocalDateTime local = Collections.min(List.of(
                LocalDateTime.ofInstant(after, zone),
                LocalDateTime.ofInstant(after, zone.getRules().getOffset(earliest))));
        Instant next = Instant.MAX;
        boolean repeated = true;
        // The second instant of a repeated time may come after the first instant of a later time.
        while (next.equals(Instant.MAX) || repeated) {
            local = requireNonNull(nextLocal(local));
            List<Instant> instants = LocalTimes.instantsOf(local, zone);
            repeated = hourly && instants.size() > 1;
            for (Instant instant : hourly ? instants : instants.subList(0, 1)) {
                next = instant.isAfter(after) && instant.isBefore(next) ? instant : next;
            }
        }
        return next;
    }

    private @Nullable LocalDateTime nextLocal(LocalDateTime after) {
        LocalDateTime next = times.next(after);
        if (highestDay <= DAYS_IN_EVERY_MONTH) {
            return next;
        }
        LocalDateTime lastDay = requireNonNull(onLastDays.next(after));
        while (next == null || lastDay.isBefore(next)) {
            if (lastDay.getDayOfMonth() < highestDay) {
                return lastDay;
            }
            lastDay = requireNonNull(onLastDays.next(lastDay.with(LocalTime.MAX)));
        }
        return next;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron cron && text.equals(cron.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }
}
