package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.channel.push.PushReportService;
import dev.barid.delivery.ReportLinks;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import org.springframework.stereotype.Component;

@Component
public class PushReportController {
    private final PushReportService reports;
    private final ReportLinks links;

    PushReportController(PushReportService reports, ReportLinks links) {
        this.reports = reports;
        this.links = links;
    }

    public Reply fromApp(ApiRequest request) {
        reports.record(
                links.read(request.pathVariable("token")).orElseThrow(() -> Problem.notFound("delivery")),
                eventOf(request));
        return Reply.NO_CONTENT;
    }

    public Reply fromTenant(ApiRequest request) {
        request.caller().require(ApiScope.USERS);
        reports.record(request.caller().tenant(), request.idOf("delivery"), eventOf(request));
        return Reply.NO_CONTENT;
    }

    private static PushReportService.Kind eventOf(ApiRequest request) {
        return Problem.readOrThrow(
                request.json(),
                fields -> fields.at("event")
                        .required()
                        .orElse(PushReportService.Kind.DELIVERED, Parsers.oneOf(PushReportService.Kind.class)));
    }
}
