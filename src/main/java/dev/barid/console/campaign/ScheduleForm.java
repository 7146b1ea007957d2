package dev.barid.console.campaign;

import dev.barid.catalog.Tenant;
import dev.barid.console.Visit;
import dev.barid.platform.WallClock;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Turns the fields of the partial {@code schedule} into those of the API. */
@Component
class ScheduleForm {
    private static final ZoneOffset LAST_ZONE = ZoneOffset.ofHours(-12);

    private final Clock clock;

    ScheduleForm(Clock clock) {
        this.clock = clock;
    }

    ObjectNode read(Visit visit, Tenant tenant) {
        ObjectNode fields = visit.fields("spread");
        String when =
                visit.field("when", Values.oneOf(List.of("now", "at", "local"))).orElse("now");
        if (when.equals("now")) {
            return fields;
        }
        LocalDateTime time = visit.field("time", Values::localTime)
                .orElseThrow(() -> badTime("is required, unless it is to start at once"));
        if (when.equals("at")) {
            Instant at = nextInstantOf(time, tenant.timeZone())
                    .orElseThrow(() ->
                            badTime("has passed in " + tenant.timeZone() + "; choose a later one, or start at once"));
            return fields.put("schedule_at", at.toString());
        }
        boolean movesToNextDay = visit.field("if_past").equals(Optional.of("next_day"));
        if (nextInstantOf(movesToNextDay ? time.plusDays(1) : time, LAST_ZONE).isEmpty()) {
            throw badTime("has passed in every zone; choose a later one, or start at once");
        }
        return fields.put("schedule_local", time.toString()).setAll(visit.fields("if_past"));
    }

    /** The API sends at once what is overdue, which suits a program's retry. From a person, a past time is a mistake. */
    private Optional<Instant> nextInstantOf(LocalDateTime time, ZoneId zone) {
        Instant thisMinute = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        return WallClock.instantsOf(time, zone).stream()
                .filter(at -> !at.isBefore(thisMinute))
                .findFirst();
    }

    private static Problem badTime(String reason) {
        return Problem.invalid(List.of(new Fault("time", reason)));
    }
}
