package dev.barid.console.pages.campaigns;

import dev.barid.catalog.Tenant;
import dev.barid.console.ConsoleRequest;
import dev.barid.infra.LocalTimes;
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

    ObjectNode read(ConsoleRequest request, Tenant tenant) {
        ObjectNode fields = request.fields("spread");
        String when = request.field("when", Parsers.oneOf(List.of("now", "at", "local")))
                .orElse("now");
        if (when.equals("now")) {
            return fields;
        }
        LocalDateTime time = request.field("time", Parsers::localTime)
                .orElseThrow(() -> Problem.invalid("time", "is required, unless it is to start at once"));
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

    /** Empty for a past time. The API sends overdue work at once, which suits a retry, but from a person it is a mistake. */
    private Optional<Instant> nextInstantOf(LocalDateTime time, ZoneId zone) {
        Instant thisMinute = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        return LocalTimes.instantsOf(time, zone).stream()
                .filter(at -> !at.isBefore(thisMinute))
                .findFirst();
    }
}
