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
import org.springframework.stereotype.Component;

/**
 * Limits each tenant's request rate, separately for each class, so that campaigns cannot crowd out login codes. Each
 * node admits an equal part of the rate, with a burst of one window.
 */
@Component
public class IntakeRateLimiter {
    private final NodeHeartbeats heartbeats;
    private final TokenBuckets buckets;

    IntakeRateLimiter(NodeHeartbeats heartbeats, Clock clock) {
        this.heartbeats = heartbeats;
        this.buckets = new TokenBuckets(clock);
    }

    public void admit(Tenant tenant, TrafficClass trafficClass) {
        Rate rate = requireNonNull(tenant.intake().get(trafficClass));
        long cost = rate.window().toNanos() / Math.max(1, rate.limit() / heartbeats.count(NodeRoles::api));
        Duration wait = buckets.take(tenant.name(), trafficClass, cost, rate.window());
        if (!wait.isZero()) {
            throw Problem.tooManyRequests("This tenant may make " + rate + " " + trafficClass + " requests.", wait);
        }
    }
}
