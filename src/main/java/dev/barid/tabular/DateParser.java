package dev.barid.tabular;

import dev.barid.infra.input.BadValue;
import dev.barid.tabular.xlsx.format.DateSystem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses dates as people write them, for one file. Whether 01/02/2026 is in January is settled by its other dates, or not at all. */
public final class DateParser {
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})(?:[T ,]+(.+))?");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}|\\d{2})(?:[T ,]+(.+))?");
    private static final DateTimeFormatter WITH_MONTH_NAME =
            lenient("[d[ ]['-'][MMMM][MMM][ ]['-']uuuu][[MMMM][MMM] d[,] uuuu]");
    private static final DateTimeFormatter TIME =
            lenient("[h:mm[:ss][ ]a][H:mm[:ss][.SSSSSS][.SSS]][ ][XXX][XX][ ]['UTC']['GMT']");
    /** A spreadsheet's serial number of a day from 1982 to 2064, which is what a date without its format shows. */
    private static final Pattern SERIAL = Pattern.compile("[345]\\d{4}(\\.\\d+)?");

    private static final Pattern TIME_OF_DAY = Pattern.compile("(?:T|,? (?:at )?)(\\d{1,2}:\\d\\d.*)");
    private static final int MONTHS = 12;
    private static final String NOT_ISO = "must be a date with the year first, such as 2027-03-14";

    /** @param last the end of the day, where no time is given */
    public record Span(Instant first, Instant last) {}

    private final ZoneId zone;
    private boolean dayFirst;
    private boolean monthFirst;

    public DateParser(ZoneId zone) {
        this.zone = zone;
    }

    private static DateTimeFormatter lenient(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH);
    }

    public static boolean looksLikeDate(String text) {
        return SERIAL.matcher(text).matches()
                || (text.length() >= 6 && text.matches("(?i)(\\d|[a-z]{3,9} \\d).*\\d.*"));
    }

    public void learnFrom(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (date.matches()) {
            dayFirst |= number(date, 1) > MONTHS;
            monthFirst |= number(date, 3) > MONTHS;
        }
    }

    /** For a program's date, which must start with its year. A time counts as the day that it names, whatever its offset. */
    public static LocalDate isoDayOf(String text) {
        Matcher date = YEAR_FIRST.matcher(TIME_OF_DAY.matcher(text).replaceFirst(""));
        try {
            BadValue.check(date.matches() && date.group(4) == null, NOT_ISO);
            return yearFirst(date);
        } catch (DateTimeException e) {
            throw new BadValue(NOT_ISO);
        }
    }

    /** Returns the day as it is written, whatever weekday comes before it and whatever time after it. */
    public LocalDate dayOf(String text) {
        String day = TIME_OF_DAY
                .matcher(text)
                .replaceFirst("")
                .replaceFirst("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", "")
                .replaceFirst("(?<=\\d)(st|nd|rd|th)\\b", "")
                .replaceFirst("^(20\\d\\d)(\\d\\d)(\\d\\d)$", "$1-$2-$3")
                // A spreadsheet writes 14-Mar-26.
                .replaceFirst("(?<=[A-Za-z][- ])(\\d\\d)$", "20$1");
        return LocalDate.ofInstant(parse(day.strip()).first(), zone);
    }

    /** An {@link OffsetDateTime}, or a {@link LocalDateTime} if no offset is written. */
    public TemporalAccessor dateTimeOf(String text) {
        Matcher time = TIME_OF_DAY.matcher(text);
        BadValue.check(time.find(), "must be a date and time, such as 2026-03-14 09:00");
        try {
            return at(dayOf(text), time.group(1));
        } catch (DateTimeException e) {
            throw new BadValue("has no time such as 21:00, 9:00 PM or 21:00 +01:00");
        }
    }

    public Span parse(String text) {
        try {
            if (text.matches("\\d{10}")) {
                Instant unixTime = Instant.ofEpochSecond(Long.parseLong(text));
                return new Span(unixTime, unixTime);
            }
            if (SERIAL.matcher(text).matches()) {
                return span(DateSystem.FROM_1900.dayOf(Double.parseDouble(text)), null);
            }
            Matcher date = YEAR_FIRST.matcher(text);
            if (date.matches()) {
                return span(yearFirst(date), date.group(4));
            }
            date = YEAR_LAST.matcher(text);
            return date.matches()
                    ? span(yearLast(date), date.group(5))
                    : span(LocalDate.parse(text, WITH_MONTH_NAME), null);
        } catch (DateTimeException e) {
            throw new BadValue("is not a date such as 2026-03-14 or 2026-03-14 09:00");
        }
    }

    private static LocalDate yearFirst(Matcher date) {
        return LocalDate.of(number(date, 1), number(date, 2), number(date, 3));
    }

    private LocalDate yearLast(Matcher date) {
        int first = number(date, 1);
        int second = number(date, 3);
        int year = number(date, 4) + (date.group(4).length() == 2 ? 2000 : 0);
        boolean eitherWay = first <= MONTHS
                && second <= MONTHS
                && first != second
                && !date.group(2).equals(".");
        if (eitherWay && dayFirst == monthFirst) {
            throw new BadValue("could have its day or its month first; write it as 2026-03-14");
        }
        return (eitherWay ? monthFirst : second > MONTHS)
                ? LocalDate.of(year, first, second)
                : LocalDate.of(year, second, first);
    }

    private Span span(LocalDate day, @Nullable String time) {
        if (time == null) {
            return new Span(
                    day.atStartOfDay(zone).toInstant(),
                    day.plusDays(1).atStartOfDay(zone).toInstant().minusSeconds(1));
        }
        TemporalAccessor written = at(day, time);
        Instant instant = Instant.from(written instanceof LocalDateTime local ? local.atZone(zone) : written);
        return new Span(instant, instant);
    }

    private static TemporalAccessor at(LocalDate day, String time) {
        // Recent systems put a narrow space before AM and PM.
        TemporalAccessor parsed = TIME.parse(time.replace('\u202f', ' '));
        LocalDateTime local = day.atTime(LocalTime.from(parsed));
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset != null) {
            return local.atOffset(offset);
        }
        return time.matches("(?i).*(UTC|GMT)") ? local.atOffset(ZoneOffset.UTC) : local;
    }

    private static int number(Matcher date, int group) {
        return Integer.parseInt(date.group(group));
    }
}
