package dev.barid.console.pages.actions;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Page;
import org.springframework.stereotype.Component;

/** Who changed what, and when. */
@Component
class ActionsPage implements ConsolePage {
    private static final int SHOWN = 100;

    private final AuditLog actions;

    ActionsPage(AuditLog actions) {
        this.actions = actions;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/actions", visit -> {
            var page = new Page.Request(visit.before(), SHOWN);
            return visit.page(
                    Tab.ACTIONS,
                    "Actions",
                    "actions",
                    page.pageOf(actions.listBefore(page.after(), page.rowsToRead()), AuditLog.Entry::id));
        });
    }
}
