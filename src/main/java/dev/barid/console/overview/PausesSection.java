package dev.barid.console.overview;

import dev.barid.api.HubAdmin;
import dev.barid.api.LanesAdmin;
import dev.barid.api.ProvidersAdmin;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Visit;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.time.Instant;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The overview's buttons. */
@Component
class PausesSection implements Section {
    private final LanesAdmin lanes;
    private final ProvidersAdmin providers;
    private final HubAdmin hub;
    private final Holds holds;

    PausesSection(LanesAdmin lanes, ProvidersAdmin providers, HubAdmin hub, Holds holds) {
        this.holds = holds;
        this.hub = hub;
        this.lanes = lanes;
        this.providers = providers;
    }

    @Override
    public void addTo(Routes routes) {
        routes.post(
                "/accounts/{account}/pause",
                visit -> done(
                        visit,
                        "Paused "
                                + providers
                                        .pause(
                                                visit.inPath("account"),
                                                visit.operator().user())
                                        .account()));
        routes.post("/accounts/{account}/resume", visit -> {
            requireNoNewPause(
                    visit, hold -> visit.inPath("account").equals(hold.reach().account()));
            ProvidersAdmin.ProviderView account =
                    providers.resume(visit.inPath("account"), visit.operator().user());
            return done(
                    visit,
                    account.state() == ProvidersAdmin.State.PAUSED
                            ? account.account() + " stays paused with the whole hub"
                            : "Resumed " + account.account());
        });
        routes.post("/pause", visit -> {
            lanes.pause(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "Paused " + reachOf(visit));
        });
        routes.post("/resume", visit -> {
            var reach = new Hold.Reach(
                    null,
                    visit.field("tenant").orElse(null),
                    visit.field("class", Values.oneOf(TrafficClass.class)).orElse(null));
            requireNoNewPause(visit, hold -> hold.reach().account() == null && reach.covers(hold.reach()));
            lanes.resume(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "Resumed " + reachOf(visit));
        });
        routes.post("/hub/resume", visit -> {
            requireNoNewPause(visit, Hold::isOnEverything);
            hub.resume(visit.operator().user());
            return done(visit, "Resumed the whole hub");
        });
    }

    /** A button must not end a pause that its page did not show. An incident pauses again by itself. */
    private void requireNoNewPause(Visit visit, Predicate<Hold> ended) {
        Instant shown = visit.field("as_of", Values::instant).orElse(Instant.MAX);
        holds.refresh();
        if (holds.all().stream()
                .filter(ended)
                .anyMatch(hold -> !hold.isIncident() && hold.since().isAfter(shown))) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "Someone has made another pause since this page was shown, so nothing was resumed. Reload the page.");
        }
    }

    private static String reachOf(Visit visit) {
        return LanesAdmin.inWords(
                visit.field("tenant").orElse(null), visit.field("class").orElse(null));
    }

    private static ServerResponse done(Visit visit, String notice) {
        return visit.goTo("", notice + ".");
    }
}
