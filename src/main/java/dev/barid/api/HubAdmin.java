package dev.barid.api;

import dev.barid.dispatch.health.HubPause;
import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Page;
import org.springframework.stereotype.Component;

/** {@code /admin/v1/hub}. It has paths of its own, so that no resume with a field left out lets a restored copy send. */
@Component
public class HubAdmin {
    private final HubPause pause;
    private final LanesAdmin lanes;
    private final OperatorActions actions;

    HubAdmin(HubPause pause, LanesAdmin lanes, OperatorActions actions) {
        this.pause = pause;
        this.lanes = lanes;
        this.actions = actions;
    }

    public Page<HoldView> pause(String operator) {
        pause.begin(operator);
        actions.record(operator, "pause", "the whole hub");
        return lanes.pauses();
    }

    public Page<HoldView> resume(String operator) {
        pause.end();
        actions.record(operator, "resume", "the whole hub");
        return lanes.pauses();
    }
}
