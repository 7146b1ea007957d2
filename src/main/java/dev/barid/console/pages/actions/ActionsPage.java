package dev.barid.console.pages.actions;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Page;
import org.springframework.stereotype.Component;

/** The audit log: who changed what, and when. */
@Component
class ActionsPage implements ConsolePage {
    private static final int SHOWN = 100;

    private final AuditLog auditLog;

    ActionsPage(AuditLog auditLog) {
        this.auditLog = auditLog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/actions", request -> {
            var paging = new Page.Request(request.before(), SHOWN);
            var page = paging.pageOf(auditLog.listBefore(paging.after(), paging.rowsToRead()), AuditLog.Entry::id);
            return request.page(Tab.ACTIONS, "Actions", "actions", page);
        });
    }
}
