package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.queue.Job;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.Wakeups;
import dev.barid.queue.WorkQueues;
import dev.barid.ratelimit.Permit;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The steps of a lane's route. Work is claimed only when it can leave, so a crash leaves little in doubt. */
@Component
public class LaneSteps {
    /** For the waits around a call and the commit of its result. */
    private static final Duration LEASE_BEYOND_CALL = Duration.ofSeconds(10);

    private final WorkQueues workQueues;

    private final RateLimiters rateLimiters;
    private final Wakeups wakeups;
    private final Clock clock;

    LaneSteps(WorkQueues workQueues, RateLimiters rateLimiters, Wakeups wakeups, Clock clock) {
        this.workQueues = workQueues;

        this.rateLimiters = rateLimiters;
        this.wakeups = wakeups;
        this.clock = clock;
    }

    public LaneMessageProgress read(String message) {
        LaneMessage laneMessage = Json.MAPPER.readValue(message, LaneMessage.class);
        return new LaneMessageProgress(
                laneMessage,
                workQueues.accountOf(laneMessage.lane(), laneMessage.account()).orElse(null));
    }

    public void throttle(LaneMessageProgress progress) {
        TrafficClass trafficClass = progress.release().lane().trafficClass();
        progress.granted(rateLimiters
                .of(progress.account(), trafficClass)
                .acquire(trafficClass, progress.untouchedCount(), progress.patienceLeft()));
    }

    public List<ProviderCall> claim(LaneMessageProgress progress) {
        LaneMessage laneMessage = progress.release();
        Account account = progress.account();
        List<Permit> permits = progress.permits();
        var unclaimed = new LinkedHashSet<>(progress.takeIds());
        var calls = new ArrayList<ProviderCall>();
        try {
            // The timeout applies once to connecting and once to the reply.
            Duration lease = account.timeout().multipliedBy(2).plus(LEASE_BEYOND_CALL);
            boolean removedMeanwhile =
                    workQueues.accountOf(laneMessage.lane(), account.name()).isEmpty();
            List<Job> jobs = unclaimed.isEmpty() || removedMeanwhile
                    ? List.of()
                    : workQueues.of(laneMessage.lane()).claim(laneMessage.of(List.copyOf(unclaimed)), lease);
            for (Job job : jobs) {
                calls.add(new ProviderCall(laneMessage, account, job, permits.get(calls.size()), clock.instant()));
                unclaimed.remove(job.attempt().work());
            }
        } finally {
            rateLimiters
                    .of(account, laneMessage.lane().trafficClass())
                    .finish(permits.subList(calls.size(), permits.size()));
        }
        progress.passOver(unclaimed);
        return calls;
    }

    public void finish(LaneMessageProgress progress) {
        LaneMessage laneMessage = progress.release();
        List<UUID> unclaimed = progress.unclaimed();
        if (!unclaimed.isEmpty()) {
            workQueues.of(laneMessage.lane()).requeue(laneMessage.of(unclaimed));
        }
        wakeups.triggerDispatcher(laneMessage.lane());
    }
}
