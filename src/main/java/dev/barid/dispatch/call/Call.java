package dev.barid.dispatch.call;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.capacity.Permit;
import dev.barid.platform.alert.Trouble;
import dev.barid.provider.Account;
import java.time.Instant;

/** A claimed job with its permit. It holds a call slot until its result is committed. */
public record Call(Release release, Account account, Job job, Permit permit, Instant claimedAt) {
    String accountName() {
        return account.name();
    }

    TrafficClass trafficClass() {
        return release.lane().trafficClass();
    }

    void report(Trouble trouble, String work, Throwable failure) {
        trouble.report(work, failure, job.idName(), job.attempt().work());
    }

    @Override
    public String toString() {
        return "Call[" + job.attempt() + "]";
    }
}
