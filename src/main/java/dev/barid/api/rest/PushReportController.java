package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.channel.push.PushReportService;
import dev.barid.channel.push.PushReportService.Kind;
import dev.barid.delivery.ReportLinks;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;

/** Records that a push arrived or was opened. An app reports by the signed link in the push, and a server by its key. */
@Controller
class PushReportController {
    private final PushReportService reports;
    private final ReportLinks links;

    PushReportController(PushReportService reports, ReportLinks links) {
        this.reports = reports;
        this.links = links;
    }

    @PostMapping(ReportLinks.PATH + "{token}")
    Reply fromApp(ApiRequest request) {
        var link = links.read(request.pathVariable("token")).orElseThrow(() -> Problem.notFound("delivery"));
        reports.record(link, eventOf(request));
        return Reply.NO_CONTENT;
    }

    @PostMapping("/v1/deliveries/{id}/events")
    Reply fromTenant(ApiRequest request) {
        reports.record(request.tenant(ApiScope.USERS), request.idOf("delivery"), eventOf(request));
        return Reply.NO_CONTENT;
    }

    private static Kind eventOf(ApiRequest request) {
        return request.readJson(
                fields -> fields.at("event").required().orElse(Kind.DELIVERED, Parsers.oneOf(Kind.class)));
    }
}
