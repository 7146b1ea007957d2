package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Job;
import dev.barid.queue.Lane;
import dev.barid.queue.Lease;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The jobs of one claim. Its lease ends once all their results are recorded. */
public record ClaimedCalls(
        Lane lane, Account account, boolean probe, Lease lease, List<Job> jobs, AtomicInteger unrecorded) {

    public ClaimedCalls(Lane lane, Account account, boolean probe, Lease lease, List<Job> jobs) {
        this(lane, account, probe, lease, jobs, new AtomicInteger(jobs.size()));
    }

    TrafficClass trafficClass() {
        return lane.trafficClass();
    }
}
