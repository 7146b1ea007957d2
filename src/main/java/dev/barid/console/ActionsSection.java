package dev.barid.console;

import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Page;
import org.springframework.stereotype.Component;

/** Who changed what, and when. */
@Component
class ActionsSection implements Section {
    private static final int SHOWN = 100;

    private final OperatorActions actions;

    ActionsSection(OperatorActions actions) {
        this.actions = actions;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get("/actions", visit -> {
            var page = new Page.Request(visit.before(), SHOWN);
            return visit.page(
                    Tab.ACTIONS,
                    "Actions",
                    "actions",
                    page.pageOf(actions.before(page.after(), page.rowsToRead()), OperatorActions.Action::id));
        });
    }
}
