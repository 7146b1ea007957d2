package dev.barid.queue;

import org.apache.camel.Variable;
import org.springframework.stereotype.Component;

/** The steps that begin and end a {@link LaneRun}, in every route that consumes a lane. */
@Component
public class LaneRuns {
    private final Wakeups wakeups;

    LaneRuns(Wakeups wakeups) {
        this.wakeups = wakeups;
    }

    public LaneRun begin(String laneName) {
        Lane lane = Lane.parse(laneName);
        return new LaneRun(lane, wakeups.signalOf(lane));
    }

    public boolean awaitNextBatch(@Variable("run") LaneRun run) throws InterruptedException {
        return run.awaitNextBatch();
    }

    public void end(@Variable("run") LaneRun run) {
        run.end();
    }
}
