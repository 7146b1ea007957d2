package dev.barid.api;

import dev.barid.catalog.Scope;
import dev.barid.notification.report.Reports;
import org.springframework.stereotype.Component;

/** {@code /v1/reports}. */
@Component
public class ReportsApi {
    private final Reports reports;

    ReportsApi(Reports reports) {
        this.reports = reports;
    }

    /** Not on the intake's connections, which a few large reports would take. */
    public Reply show(ApiRequest request) {
        request.caller().require(Scope.READ);
        return Reply.json(200, reports.ofTenant(request.caller().tenant().name(), request.query()));
    }
}
