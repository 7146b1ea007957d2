package dev.barid.console.campaign;

import dev.barid.catalog.Tenant;
import dev.barid.console.Visit;
import dev.barid.platform.WallClock;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.time.LocalDateTime;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Turns the fields of the partial {@code schedule} into those of the API. */
final class ScheduleForm {
    private ScheduleForm() {}

    static ObjectNode read(Visit visit, Tenant tenant) {
        ObjectNode fields = visit.fields("spread");
        String when =
                visit.field("when", Values.oneOf(List.of("now", "at", "local"))).orElse("now");
        if (when.equals("now")) {
            return fields;
        }
        LocalDateTime time = visit.field("time", Values::localTime)
                .orElseThrow(() ->
                        Problem.invalid(List.of(new Fault("time", "is required, unless it is to start at once"))));
        return when.equals("at")
                ? fields.put(
                        "schedule_at",
                        WallClock.instantsOf(time, tenant.timeZone()).get(0).toString())
                : fields.put("schedule_local", time.toString()).setAll(visit.fields("if_past"));
    }
}
