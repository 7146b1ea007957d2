package dev.barid.queue.call;

import dev.barid.infra.alert.ThrottledLog;
import dev.barid.queue.Job;
import dev.barid.ratelimit.Permit;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A claimed job with its permit. It holds a call slot until its result is committed. */
final class ProviderCall {
    final ClaimedCalls claim;
    final Job job;
    final Permit permit;

    /** Null until the request has been let go. */
    volatile @Nullable Instant leftAt;

    ProviderCall(ClaimedCalls claim, Job job, Permit permit) {
        this.claim = claim;
        this.job = job;
        this.permit = permit;
    }

    void report(ThrottledLog failureLog, String work, Throwable failure) {
        failureLog.report(work, failure, job.idName(), job.work().get(0));
    }
}
