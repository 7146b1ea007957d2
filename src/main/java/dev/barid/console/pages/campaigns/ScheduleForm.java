package dev.barid.console.pages.campaigns;

import dev.barid.catalog.Tenant;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ReaderZone;
import dev.barid.infra.LocalTimes;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Turns the fields of the partial {@code schedule} into those of the API, and writes their times back. */
@Component
class ScheduleForm {
    private static final ZoneOffset LAST_ZONE = ZoneOffset.ofHours(-12);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm:ss", Locale.ENGLISH);
    private static final Pattern SPAN_PART = Pattern.compile(
            "(?i)\\s*(\\d{1,6})\\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])\\s*");

    private final Clock clock;

    ScheduleForm(Clock clock) {
        this.clock = clock;
    }

    ObjectNode read(ConsoleRequest request, Tenant tenant) {
        ObjectNode fields = request.fields();
        request.field("spread", ScheduleForm::span).ifPresent(span -> fields.put("spread", span.toSeconds() + "s"));
        String when = request.field("when", Parsers.oneOf(List.of("now", "at", "local")))
                .orElse("now");
        if (when.equals("now")) {
            return fields;
        }
        LocalDateTime time = request.field("time", Parsers::localTime)
                .orElseThrow(() -> Problem.invalid("time", "is needed, unless it is to start at once"));
        if (when.equals("at")) {
            Instant at = nextInstantOf(time, tenant.timeZone())
                    .orElseThrow(() -> Problem.invalid(
                            "time", "has passed in " + tenant.timeZone() + "; choose a later one, or start at once"));
            return fields.put("schedule_at", at.toString());
        }
        boolean movesToNextDay = request.field("if_past").equals(Optional.of("next_day"));
        if (nextInstantOf(movesToNextDay ? time.plusDays(1) : time, LAST_ZONE).isEmpty()) {
            throw Problem.invalid("time", "has passed in every zone; choose a later one, or start at once");
        }
        return fields.put("schedule_local", time.toString()).setAll(request.fields("if_past"));
    }

    /** Reads a span as people and the console's own pages write it: "15 min", "1 h 30 min", "2 hours". */
    private static Duration span(String text) {
        BadValue.check(
                text.strip().equals("0")
                        || SPAN_PART.matcher(text).replaceAll("").isEmpty(),
                "needs a length of time, such as 15 min or 2 h");
        Duration span = SPAN_PART
                .matcher(text)
                .results()
                .map(part -> DurationStyle.SIMPLE.parse(
                        part.group(1) + Character.toLowerCase(part.group(2).charAt(0))))
                .reduce(Duration.ZERO, Duration::plus);
        BadValue.check(span.compareTo(Duration.ofDays(7)) <= 0, "can be 7 days at most");
        return span;
    }

    /** Empty for a past time. The API sends overdue work at once, which suits a retry, but from a person it is a mistake. */
    private Optional<Instant> nextInstantOf(LocalDateTime time, ZoneId zone) {
        Instant thisMinute = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        return LocalTimes.instantsOf(time, zone).stream()
                .filter(at -> !at.isBefore(thisMinute))
                .findFirst();
    }

    /** In the tenant's zone, in which the form takes it. */
    static String inZone(Instant time, ZoneId zone) {
        return TIME.format(time.atZone(zone)) + " in " + zone;
    }

    static String inEachZone(String localTime) {
        return TIME.format(LocalDateTime.parse(localTime)) + " in each recipient's zone";
    }

    /** The same time on the reader's clock, or an empty text if that is the same. */
    static String forReader(Instant time, ZoneId zone) {
        return time.atZone(zone)
                        .getOffset()
                        .equals(time.atZone(ReaderZone.get()).getOffset())
                ? ""
                : Formats.of(time) + " for you";
    }
}
