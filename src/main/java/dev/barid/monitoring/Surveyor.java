package dev.barid.monitoring;

import static java.util.stream.Collectors.toSet;

import dev.barid.api.DeadLettersAdmin;
import dev.barid.api.LanesAdmin;
import dev.barid.api.LanesAdmin.LaneView;
import dev.barid.api.ProvidersAdmin;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Flow;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gathers the figures that operators see, so that alerts and gauges agree with the console. */
@Component
class Surveyor {

    private final LanesAdmin lanes;
    private final ProvidersAdmin providers;
    private final DeadLettersAdmin deadLetters;
    private final Backlogs backlogs;
    private final Holds holds;

    Surveyor(LanesAdmin lanes, ProvidersAdmin providers, DeadLettersAdmin deadLetters, Backlogs backlogs, Holds holds) {
        this.lanes = lanes;
        this.providers = providers;
        this.deadLetters = deadLetters;
        this.backlogs = backlogs;
        this.holds = holds;
    }

    Survey take() {
        List<LaneView> views = lanes.list().data();
        return new Survey(
                views,
                views.stream()
                        .filter(this::hasWorkThatMayGo)
                        .map(LaneView::lane)
                        .collect(toSet()),
                providers.list().data(),
                deadLetters.count(Survey.MOST_DEAD_LETTERS));
    }

    private boolean hasWorkThatMayGo(LaneView view) {
        Lane lane = view.lane();
        return view.queued() > 0
                || (view.ready() > 0
                        && backlogs.of(lane).readyFlows(lane).stream().anyMatch(flow -> !isPaused(lane, flow)));
    }

    private boolean isPaused(Lane lane, Flow flow) {
        return flow.accounts().all().stream()
                .allMatch(account -> holds.on(new Hold.Reach(account, flow.tenant(), lane.trafficClass())).stream()
                        .anyMatch(hold -> !hold.isIncident()));
    }
}
