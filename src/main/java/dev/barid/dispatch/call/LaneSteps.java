package dev.barid.dispatch.call;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Wakeups;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.capacity.Headroom;
import dev.barid.dispatch.capacity.Permit;
import dev.barid.platform.Json;
import dev.barid.provider.Account;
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

    private final Backlogs backlogs;

    private final Capacities capacities;
    private final Headroom headroom;
    private final Wakeups wakeups;
    private final Clock clock;

    LaneSteps(Backlogs backlogs, Capacities capacities, Headroom headroom, Wakeups wakeups, Clock clock) {
        this.headroom = headroom;
        this.backlogs = backlogs;

        this.capacities = capacities;
        this.wakeups = wakeups;
        this.clock = clock;
    }

    public Handover read(String message) {
        Release release = Json.MAPPER.readValue(message, Release.class);
        return new Handover(
                release, backlogs.accountOf(release.lane(), release.account()).orElse(null));
    }

    public void throttle(Handover handover) {
        TrafficClass trafficClass = handover.release().lane().trafficClass();
        int wanted = headroom.await(trafficClass, handover.untouchedCount());
        handover.granted(
                capacities.of(handover.account(), trafficClass).acquire(trafficClass, wanted, handover.patienceLeft()));
        headroom.started(trafficClass, handover.permits().size());
    }

    public List<Call> claim(Handover handover) {
        Release release = handover.release();
        Account account = handover.account();
        List<Permit> permits = handover.permits();
        var unclaimed = new LinkedHashSet<>(handover.takeIds());
        var calls = new ArrayList<Call>();
        try {
            // The timeout applies once to connecting and once to the reply.
            Duration lease = account.timeout().multipliedBy(2).plus(LEASE_BEYOND_CALL);
            boolean removedMeanwhile =
                    backlogs.accountOf(release.lane(), account.name()).isEmpty();
            List<Job> jobs = unclaimed.isEmpty() || removedMeanwhile
                    ? List.of()
                    : backlogs.of(release.lane()).claim(release.of(List.copyOf(unclaimed)), lease);
            for (Job job : jobs) {
                calls.add(new Call(release, account, job, permits.get(calls.size()), clock.instant()));
                unclaimed.remove(job.attempt().work());
            }
        } finally {
            capacities.of(account, release.lane().trafficClass()).finish(permits.subList(calls.size(), permits.size()));
        }
        handover.passOver(unclaimed);
        return calls;
    }

    public void finish(Handover handover) {
        Release release = handover.release();
        List<UUID> unclaimed = handover.unclaimed();
        if (!unclaimed.isEmpty()) {
            backlogs.of(release.lane()).handBack(release.of(unclaimed));
        }
        wakeups.releaser(release.lane());
    }
}
