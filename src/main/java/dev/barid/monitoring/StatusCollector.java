package dev.barid.monitoring;

import static java.util.stream.Collectors.toSet;

import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.LaneStatusReader.LaneStatus;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Lane;
import dev.barid.queue.WorkQueues;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gathers the figures that operators see, so that alerts and gauges agree with the console. */
@Component
class StatusCollector {

    private final LaneStatusReader lanes;
    private final AccountStatusReader providers;
    private final DeadLetterOperations deadLetters;
    private final WorkQueues workQueues;
    private final Pauses pauses;

    StatusCollector(
            LaneStatusReader lanes,
            AccountStatusReader providers,
            DeadLetterOperations deadLetters,
            WorkQueues workQueues,
            Pauses pauses) {
        this.lanes = lanes;
        this.providers = providers;
        this.deadLetters = deadLetters;
        this.workQueues = workQueues;
        this.pauses = pauses;
    }

    StatusSnapshot collect() {
        List<LaneStatus> views = lanes.list().data();
        return new StatusSnapshot(
                views,
                views.stream()
                        .filter(this::hasWorkThatMayGo)
                        .map(LaneStatus::lane)
                        .collect(toSet()),
                providers.list().data(),
                deadLetters.count(StatusSnapshot.MOST_DEAD_LETTERS));
    }

    private boolean hasWorkThatMayGo(LaneStatus view) {
        Lane lane = view.lane();
        return view.queued() > 0
                || (view.ready() > 0
                        && workQueues.of(lane).readyKeys(lane).stream()
                                .anyMatch(fairnessKey -> !isPaused(lane, fairnessKey)));
    }

    private boolean isPaused(Lane lane, FairnessKey fairnessKey) {
        return fairnessKey.accounts().all().stream()
                .allMatch(account ->
                        pauses.on(new Pause.Scope(account, fairnessKey.tenant(), lane.trafficClass())).stream()
                                .anyMatch(pause -> !pause.isIncident()));
    }
}
