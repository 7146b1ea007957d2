package dev.barid.queue;

import dev.barid.catalog.ConfigurationStatus;
import java.time.Duration;
import org.apache.camel.Variable;
import org.apache.commons.lang3.ThreadUtils;
import org.springframework.stereotype.Component;

/** The steps that begin and end a {@link LaneRun}, in every route that consumes a lane. */
@Component
public class LaneRuns {
    /** Longer than the time between two polls, by which the other nodes find the work. */
    private static final Duration HEAD_START = Duration.ofMillis(400);

    private final Wakeups wakeups;
    private final ConfigurationStatus configuration;

    LaneRuns(Wakeups wakeups, ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.wakeups = wakeups;
    }

    /**
     * A stale node lets the others go first. It puts off the work that its files would stop, and the broker, which
     * deals messages in turn, could give that work to the same node each time.
     */
    public LaneRun begin(String laneName) {
        if (configuration.isStale()) {
            ThreadUtils.sleepQuietly(HEAD_START);
        }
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
