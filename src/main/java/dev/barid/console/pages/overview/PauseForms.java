package dev.barid.console.pages.overview;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.infra.input.Parsers;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.PauseView;
import dev.barid.operations.WorkScope;
import java.time.Instant;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The buttons that pause and resume, on the overview and on an account's page. */
@Component
class PauseForms implements ConsolePage {
    private final PauseOperations pauses;
    private final AccountStatusReader statuses;

    PauseForms(PauseOperations pauses, AccountStatusReader statuses) {
        this.pauses = pauses;
        this.statuses = statuses;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post("/accounts/{account}/pause", request -> {
            AccountStatus status = pauses.pauseAccount(request.pathVariable("account"), request.user());
            return request.redirect(pageOf(request), "Paused " + status.account() + ".");
        });
        routes.post("/accounts/{account}/resume", this::resumeAccount);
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

    private ServerResponse resumeAccount(ConsoleRequest request) {
        String name = request.pathVariable("account");
        boolean wasRefused = statuses.of(name).holds().stream().anyMatch(PauseView::incident);
        AccountStatus status = pauses.resumeAccount(name, shownAt(request), request.user());
        String notice;
        if (status.holds().stream().anyMatch(pause -> !pause.incident())) {
            notice = name + " stays paused with the whole hub.";
        } else if (wasRefused) {
            notice = "The hub will try " + name + " again. If its provider still refuses, it pauses again.";
        } else {
            notice = "Resumed " + name + ".";
        }
        return request.redirect(pageOf(request), notice);
    }

    /** The account's page if the form is there, and else the overview. */
    private static String pageOf(ConsoleRequest request) {
        return request.field("on_its_page").isPresent() ? "/accounts/" + request.pathVariable("account") : "";
    }

    private static Instant shownAt(ConsoleRequest request) {
        return request.field("as_of", Parsers::instant).orElse(Instant.MAX);
    }
}
