package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.infra.input.NamePage;
import dev.barid.infra.input.Parsers;
import dev.barid.schedule.ScheduleService;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;

/** Recurring schedules, by the ids that their callers chose. */
@Controller
class ScheduleController {
    private final ScheduleService schedules;

    ScheduleController(ScheduleService schedules) {
        this.schedules = schedules;
    }

    @PutMapping("/v1/schedules/{id}")
    Reply put(ApiRequest request) {
        return Reply.ok(schedules.put(request.caller(), nameOf(request), request.json()));
    }

    @GetMapping("/v1/schedules/{id}")
    Reply show(ApiRequest request) {
        return Reply.ok(schedules.find(request.caller(), nameOf(request)));
    }

    @DeleteMapping("/v1/schedules/{id}")
    Reply delete(ApiRequest request) {
        schedules.delete(request.caller(), nameOf(request));
        return Reply.NO_CONTENT;
    }

    @GetMapping("/v1/schedules")
    Reply list(ApiRequest request) {
        return Reply.ok(schedules.list(request.tenant(ApiScope.READ), request.readQuery(NamePage.Request::read)));
    }

    private static String nameOf(ApiRequest request) {
        return request.readPath("id", "id", Parsers::externalId);
    }
}
