package dev.barid.api;

import dev.barid.catalog.Scope;
import dev.barid.notification.delivery.ReportLinks;
import dev.barid.notification.receipt.PushReports;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import org.springframework.stereotype.Component;

@Component
public class PushReportsApi {
    private final PushReports reports;
    private final ReportLinks links;

    PushReportsApi(PushReports reports, ReportLinks links) {
        this.reports = reports;
        this.links = links;
    }

    public Reply fromApp(ApiRequest request) {
        reports.record(
                links.read(request.inPath("token")).orElseThrow(() -> Problem.notFound("delivery")), eventOf(request));
        return Reply.NO_CONTENT;
    }

    public Reply fromTenant(ApiRequest request) {
        request.caller().require(Scope.USERS);
        reports.record(request.caller().tenant(), request.idOf("delivery"), eventOf(request));
        return Reply.NO_CONTENT;
    }

    private static PushReports.What eventOf(ApiRequest request) {
        return Problem.unlessValid(
                request.json(),
                fields -> fields.at("event")
                        .required()
                        .or(PushReports.What.DELIVERED, Values.oneOf(PushReports.What.class)));
    }
}
