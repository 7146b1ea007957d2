package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.reporting.ReportService;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class ReportController {
    private final ReportService reports;

    ReportController(ReportService reports) {
        this.reports = reports;
    }

    /** Reports do not use the intake's database connections, which a few large ones would exhaust. */
    @GetMapping("/v1/reports")
    Reply show(ApiRequest request) {
        return Reply.json(200, reports.ofTenant(request.tenant(ApiScope.READ).name(), request.query()));
    }
}
