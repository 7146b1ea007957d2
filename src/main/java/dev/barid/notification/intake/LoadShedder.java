package dev.barid.notification.intake;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Problem;
import dev.barid.queue.LaneLag;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Refuses requests while this node takes them faster than it sends its transactional work, which would otherwise wait
 * until it expires. Requests of every class are refused, as all use the same cores. The other classes' own backlogs
 * refuse nothing: waiting is what those queues are for.
 *
 * <p>Each tenant has an allowance for each class that is never refused. So a burst gets in, and one tenant's flood
 * does not shut out another's login codes.
 */
@Component
class LoadShedder {
    /** Half of the time within which a login code should be handed over. The rest is for the backlog to drain. */
    private static final Duration MAX_LAG = Duration.ofSeconds(1);

    /** The allowance is 3,000 recipients at once, and 100 a second after that. */
    private static final int BURST = 3_000;

    private static final Duration PER_RECIPIENT = Duration.ofMillis(10);
    private static final Duration CAPACITY = PER_RECIPIENT.multipliedBy(BURST);

    private final Function<TrafficClass, Duration> lag;
    private final TokenBuckets allowances;

    @Autowired
    LoadShedder(LaneLag lag, Clock clock) {
        this(lag::of, clock);
    }

    LoadShedder(Function<TrafficClass, Duration> lag, Clock clock) {
        this.lag = lag;
        this.allowances = new TokenBuckets(clock);
    }

    /** @param recipients how many the request lists; a request that lists none counts as one */
    void admit(String tenant, TrafficClass trafficClass, int recipients) {
        long cost = Math.max(1, recipients) * PER_RECIPIENT.toNanos();
        boolean allowed = allowances.take(tenant, trafficClass, cost, CAPACITY).isZero();
        if (!allowed && lag.apply(TrafficClass.TRANSACTIONAL).compareTo(MAX_LAG) > 0) {
            throw Problem.tooManyRequests("This node takes requests faster than it can send them.");
        }
    }
}
