package dev.barid.console.pages.overview;

import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import java.time.Instant;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The overview's buttons. */
@Component
class PauseForms implements ConsolePage {
    private final LaneStatusReader lanes;
    private final AccountStatusReader providers;
    private final PauseOperations hub;
    private final Pauses pauses;

    PauseForms(LaneStatusReader lanes, AccountStatusReader providers, PauseOperations hub, Pauses pauses) {
        this.pauses = pauses;
        this.hub = hub;
        this.lanes = lanes;
        this.providers = providers;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post(
                "/accounts/{account}/pause",
                visit -> done(
                        visit,
                        "Paused "
                                + providers
                                        .pause(
                                                visit.pathVariable("account"),
                                                visit.operator().user())
                                        .account()));
        routes.post("/accounts/{account}/resume", visit -> {
            requireNoNewPause(
                    visit,
                    pause -> visit.pathVariable("account").equals(pause.scope().account()));
            AccountStatusReader.AccountStatus account = providers.resume(
                    visit.pathVariable("account"), visit.operator().user());
            return done(
                    visit,
                    account.state() == AccountStatusReader.State.PAUSED
                            ? account.account() + " stays paused with the whole hub"
                            : "Resumed " + account.account());
        });
        routes.post("/pause", visit -> {
            lanes.pause(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "Paused " + reachOf(visit));
        });
        routes.post("/resume", visit -> {
            var scope = new Pause.Scope(
                    null,
                    visit.field("tenant").orElse(null),
                    visit.field("class", Parsers.oneOf(TrafficClass.class)).orElse(null));
            requireNoNewPause(visit, pause -> pause.scope().account() == null && scope.covers(pause.scope()));
            lanes.resume(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "Resumed " + reachOf(visit));
        });
        routes.post("/hub/resume", visit -> {
            requireNoNewPause(visit, Pause::isOnEverything);
            hub.resume(visit.operator().user());
            return done(visit, "Resumed the whole hub");
        });
    }

    /** A button must not end a pause that its page did not show. An incident pauses again by itself. */
    private void requireNoNewPause(ConsoleRequest visit, Predicate<Pause> ended) {
        Instant shown = visit.field("as_of", Parsers::instant).orElse(Instant.MAX);
        pauses.refresh();
        if (pauses.all().stream()
                .filter(ended)
                .anyMatch(pause -> !pause.isIncident() && pause.since().isAfter(shown))) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "Someone has made another pause since this page was shown, so nothing was resumed. Reload the page.");
        }
    }

    private static String reachOf(ConsoleRequest visit) {
        return LaneStatusReader.inWords(
                visit.field("tenant").orElse(null), visit.field("class").orElse(null));
    }

    private static ServerResponse done(ConsoleRequest visit, String notice) {
        return visit.redirect("", notice + ".");
    }
}
