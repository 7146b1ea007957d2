package dev.barid.console.overview;

import dev.barid.api.HubAdmin;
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
    private final HubAdmin hub;

    PausesSection(LanesAdmin lanes, ProvidersAdmin providers, HubAdmin hub) {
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
            lanes.resume(visit.fields("tenant", "class"), visit.operator().user());
            return done(visit, "Resumed " + reachOf(visit));
        });
        routes.post("/hub/resume", visit -> {
            hub.resume(visit.operator().user());
            return done(visit, "Resumed the whole hub");
        });
    }

    private static String reachOf(Visit visit) {
        return LanesAdmin.inWords(
                visit.field("tenant").orElse(null), visit.field("class").orElse(null));
    }

    private static ServerResponse done(Visit visit, String notice) {
        return visit.goTo("", notice + ".");
    }
}
