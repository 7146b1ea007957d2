package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.LocalTimes;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of each day, from {@code start} until just before {@code end}, in which nothing is sent. */
public record QuietHours(LocalTime start, LocalTime end) {
    public static @Nullable QuietHours read(Field hours) {
        if (!hours.isPresent()) {
            return null;
        }
        Optional<LocalTime> start = hours.at("start").required().optional(Parsers::timeOfDay);
        Field endField = hours.at("end").required();
        Optional<LocalTime> end = endField.optional(Parsers::timeOfDay);
        hours.rejectUnknownKeys();
        endField.rejectIf(end.isPresent() && end.equals(start), "must differ from start");
        return start.flatMap(from -> end.map(until -> new QuietHours(from, until)))
                .orElse(null);
    }

    public boolean contains(Instant instant, ZoneId zone) {
        LocalTime time = LocalTime.ofInstant(instant, zone);
        boolean started = !time.isBefore(start);
        return start.isAfter(end) ? started || time.isBefore(end) : started && time.isBefore(end);
    }

    /** The next end of quiet hours. If a clock change skips from the end into the next quiet hours, they go on. */
    public Instant endAfter(Instant instant, ZoneId zone) {
        return Stream.iterate(LocalDate.ofInstant(instant, zone).minusDays(1), day -> day.plusDays(1))
                .flatMap(day -> LocalTimes.instantsOf(day.atTime(end), zone).stream())
                .filter(candidate -> candidate.isAfter(instant) && !contains(candidate, zone))
                .findFirst()
                .orElseThrow();
    }

    @JsonValue
    public Map<String, String> toJson() {
        return Map.of("start", start.toString(), "end", end.toString());
    }
}
