package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.queue.Job;
import dev.barid.queue.LaneMessage;
import dev.barid.ratelimit.Permit;
import java.time.Instant;

/** A claimed job with its permit. It holds a call slot until its result is committed. */
public record ProviderCall(LaneMessage release, Account account, Job job, Permit permit, Instant claimedAt) {
    String accountName() {
        return account.name();
    }

    TrafficClass trafficClass() {
        return release.lane().trafficClass();
    }

    void report(ThrottledLog failureLog, String work, Throwable failure) {
        failureLog.report(work, failure, job.idName(), job.attempt().work());
    }

    @Override
    public String toString() {
        return "Call[" + job.attempt() + "]";
    }
}
