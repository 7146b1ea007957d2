package dev.barid.console.pages.overview;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.infra.input.Parsers;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.WorkScope;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** The overview's buttons that pause and resume. */
@Component
class PauseForms implements ConsolePage {
    private final PauseOperations pauses;

    PauseForms(PauseOperations pauses) {
        this.pauses = pauses;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post("/accounts/{account}/pause", request -> {
            AccountStatus status = pauses.pauseAccount(request.pathVariable("account"), request.user());
            return request.redirect("", "Paused " + status.account() + ".");
        });
        routes.post("/accounts/{account}/resume", request -> {
            AccountStatus status =
                    pauses.resumeAccount(request.pathVariable("account"), shownAt(request), request.user());
            return status.state() == AccountStatus.State.PAUSED
                    ? request.redirect("", status.account() + " stays paused with the whole hub.")
                    : request.redirect("", "Resumed " + status.account() + ".");
        });
        routes.post("/pause", request -> {
            WorkScope work = request.read(pauses::readScope, "tenant", "class");
            pauses.pause(work, request.user());
            return request.redirect("", "Paused " + work.inWords() + ".");
        });
        routes.post("/resume", request -> {
            WorkScope work = request.read(pauses::readScope, "tenant", "class");
            pauses.resume(work, shownAt(request), request.user());
            return request.redirect("", "Resumed " + work.inWords() + ".");
        });
        routes.post("/hub/resume", request -> {
            pauses.resumeHub(shownAt(request), request.user());
            return request.redirect("", "Resumed the whole hub.");
        });
    }

    private static Instant shownAt(ConsoleRequest request) {
        return request.field("as_of", Parsers::instant).orElse(Instant.MAX);
    }
}
