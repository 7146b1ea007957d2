package dev.barid.console.pages.campaigns;

import dev.barid.catalog.Tenant;
import dev.barid.console.ConsoleRequest;
import dev.barid.infra.LocalTimes;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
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

    ObjectNode read(ConsoleRequest visit, Tenant tenant) {
        ObjectNode fields = visit.fields("spread");
        String when = visit.field("when", Parsers.oneOf(List.of("now", "at", "local")))
                .orElse("now");
        if (when.equals("now")) {
            return fields;
        }
        LocalDateTime time = visit.field("time", Parsers::localTime)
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
        return LocalTimes.instantsOf(time, zone).stream()
                .filter(at -> !at.isBefore(thisMinute))
                .findFirst();
    }

    private static Problem badTime(String reason) {
        return Problem.invalid(List.of(new Fault("time", reason)));
    }
}
