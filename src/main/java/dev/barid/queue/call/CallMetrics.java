package dev.barid.queue.call;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import org.springframework.stereotype.Component;

/** Counts calls and what they handed over, a claim's worth at a time. */
@Component
class CallMetrics {
    private final ClusterMetrics metrics;

    CallMetrics(ClusterMetrics metrics) {
        this.metrics = metrics;
    }

    void count(ClaimedCalls claim, List<ResultRecorder.Ended> calls) {
        String account = claim.account().name();
        String lane = claim.lane().toString();
        var byLabel = new HashMap<String, Long>();
        var waits = new HashMap<Long, Integer>();
        long handedOver = 0;
        for (ResultRecorder.Ended ended : calls) {
            CallOutcome outcome = ended.result().outcome();
            Job job = ended.call().job;
            if (!outcome.equals(CallGate.WITHHELD)) {
                byLabel.merge(outcome.label(), 1L, Long::sum);
            }
            if (!(outcome instanceof CallOutcome.Failed)) {
                handedOver += job.items();
                long leftAt = requireNonNullElse(
                                ended.call().leftAt, claim.lease().claimedAt())
                        .toEpochMilli();
                job.requestedAt().forEach(at -> waits.merge(leftAt - at.toEpochMilli(), 1, Integer::sum));
            }
        }
        byLabel.forEach((label, count) -> metrics.count(new Series(Metric.CALLS, account, lane, label), count));
        metrics.count(new Series(Metric.HANDED_OVER, account, lane, ""), handedOver);
        waits.forEach((millis, count) ->
                metrics.time(Metric.HAND_OVER_TIME, account, lane, Duration.ofMillis(millis), count));
    }
}
