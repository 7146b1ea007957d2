package dev.barid.operations;

import dev.barid.account.health.HubPause;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Page;
import org.springframework.stereotype.Component;

/** {@code /admin/v1/hub}. It has paths of its own, so that no resume with a field left out lets a restored copy send. */
@Component
public class PauseOperations {
    private final HubPause pause;
    private final LaneStatusReader lanes;
    private final AuditLog actions;

    PauseOperations(HubPause pause, LaneStatusReader lanes, AuditLog actions) {
        this.pause = pause;
        this.lanes = lanes;
        this.actions = actions;
    }

    public Page<PauseView> pause(String operator) {
        pause.begin(operator);
        actions.record(operator, "pause", "the whole hub");
        return lanes.pauses();
    }

    public Page<PauseView> resume(String operator) {
        pause.end();
        actions.record(operator, "resume", "the whole hub");
        return lanes.pauses();
    }
}
