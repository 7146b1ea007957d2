package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Roles;
import dev.barid.dispatch.capacity.Nodes;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Rate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Limits each tenant's requests, apart for each class, so that its campaigns cannot use up its login codes. A node
 * admits its part of the rate, and a window's worth at once.
 */
@Component
public class IntakeLimit {
    private record Key(String tenant, TrafficClass trafficClass) {}

    /** When each tenant's requests so far would have ended, had they come evenly. */
    private final Map<Key, Instant> paidUntil = new HashMap<>();

    private final Nodes nodes;
    private final Clock clock;

    IntakeLimit(Nodes nodes, Clock clock) {
        this.nodes = nodes;
        this.clock = clock;
    }

    public synchronized void admit(Tenant tenant, TrafficClass trafficClass) {
        Rate rate = requireNonNull(tenant.intake().get(trafficClass));
        Duration cost = rate.window().dividedBy(Math.max(1, rate.limit() / nodes.count(Roles::api)));
        Instant now = clock.instant();
        var key = new Key(tenant.name(), trafficClass);
        Instant until =
                Collections.max(List.of(paidUntil.getOrDefault(key, now), now)).plus(cost);
        Duration excess = Duration.between(now.plus(rate.window()), until);
        if (excess.compareTo(Duration.ZERO) > 0) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS,
                    "This tenant may make " + rate + " " + trafficClass + " requests.",
                    excess);
        }
        paidUntil.put(key, until);
    }
}
