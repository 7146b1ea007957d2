package dev.barid.console.overview;

import dev.barid.api.LanesAdmin;
import dev.barid.api.ProvidersAdmin;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Visit;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The overview's buttons. */
@Component
class PausesSection implements Section {
    private final LanesAdmin lanes;
    private final ProvidersAdmin providers;

    PausesSection(LanesAdmin lanes, ProvidersAdmin providers) {
        this.lanes = lanes;
        this.providers = providers;
    }

    @Override
    public void addTo(Routes routes) {
        routes.post(
                "/accounts/{account}/pause",
                visit -> done(
                        visit,
                        "pause account",
                        "Paused",
                        providers
                                .pause(visit.inPath("account"), visit.operator().user())
                                .account()));
        routes.post(
                "/accounts/{account}/resume",
                visit -> done(
                        visit,
                        "resume account",
                        "Resumed",
                        providers.resume(visit.inPath("account")).account()));
        routes.post("/pause", visit -> {
            lanes.pause(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "pause", "Paused", reachOf(visit));
        });
        routes.post("/resume", visit -> {
            lanes.resume(visit.fields("tenant", "class"));
            return done(visit, "resume", "Resumed", reachOf(visit));
        });
    }

    private static String reachOf(Visit visit) {
        return Concern.reachOf(
                visit.field("tenant").orElse(null), visit.field("class").orElse(null));
    }

    private static ServerResponse done(Visit visit, String action, String did, String subject) {
        visit.record(action, subject);
        return visit.goTo("", did + " " + subject + ".");
    }
}
