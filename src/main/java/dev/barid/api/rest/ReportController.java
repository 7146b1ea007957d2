package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.reporting.ReportService;
import org.springframework.stereotype.Component;

/** {@code /v1/reports}. */
@Component
public class ReportController {
    private final ReportService reports;

    ReportController(ReportService reports) {
        this.reports = reports;
    }

    /** Not on the intake's connections, which a few large reports would take. */
    public Reply show(ApiRequest request) {
        request.caller().require(ApiScope.READ);
        return Reply.json(200, reports.ofTenant(request.caller().tenant().name(), request.query()));
    }
}
