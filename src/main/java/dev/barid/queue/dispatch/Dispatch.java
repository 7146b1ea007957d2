package dev.barid.queue.dispatch;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneRun;
import dev.barid.queue.Pick;
import dev.barid.queue.WorkHandler;
import dev.barid.queue.call.ClaimedCalls;
import dev.barid.ratelimit.Permit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One account's batch on its way through a lane's route. Each step fills in what the next one needs. */
public final class Dispatch {
    final LaneRun run;
    final Account account;
    final boolean probe;
    final List<Flow> flows;

    /** Those that no call has taken yet. */
    List<Permit> permits = List.of();

    @Nullable
    Pick pick;

    WorkHandler.@Nullable Admitted admitted;

    @Nullable
    ClaimedCalls claimed;

    Dispatch(LaneRun run, Account account, boolean probe, List<Flow> flows) {
        this.run = run;
        this.account = account;
        this.probe = probe;
        this.flows = flows;
    }

    Lane lane() {
        return run.lane();
    }

    TrafficClass trafficClass() {
        return run.lane().trafficClass();
    }
}
