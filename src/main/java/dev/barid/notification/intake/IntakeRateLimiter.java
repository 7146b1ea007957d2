package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.Rate;
import dev.barid.ratelimit.NodeHeartbeats;
import dev.barid.ratelimit.NodeRoles;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Limits each tenant's request rate, separately for each class, so that campaigns cannot crowd out login codes. Each
 * node admits an equal part of the rate, with a burst of one window.
 */
@Component
public class IntakeRateLimiter {
    private record Key(String tenant, TrafficClass trafficClass) {}

    /** The theoretical arrival time of each key's next request, as in the generic cell rate algorithm (GCRA). */
    private final Map<Key, Instant> nextArrival = new HashMap<>();

    private final NodeHeartbeats heartbeats;
    private final Clock clock;

    IntakeRateLimiter(NodeHeartbeats heartbeats, Clock clock) {
        this.heartbeats = heartbeats;
        this.clock = clock;
    }

    public synchronized void admit(Tenant tenant, TrafficClass trafficClass) {
        Rate rate = requireNonNull(tenant.intake().get(trafficClass));
        Duration cost = rate.window().dividedBy(Math.max(1, rate.limit() / heartbeats.count(NodeRoles::api)));
        Instant now = clock.instant();
        var key = new Key(tenant.name(), trafficClass);
        Instant until = Collections.max(List.of(nextArrival.getOrDefault(key, now), now))
                .plus(cost);
        Duration excess = Duration.between(now.plus(rate.window()), until);
        if (excess.compareTo(Duration.ZERO) > 0) {
            throw Problem.tooManyRequests("This tenant may make " + rate + " " + trafficClass + " requests.", excess);
        }
        nextArrival.put(key, until);
    }
}
