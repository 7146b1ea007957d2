package dev.barid.account.health;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reason why some work is not sent for now.
 *
 * @param probeAt when an incident's next probe is due; null for an operator's pause, which only an operator ends
 * @param endsByReceipt the provider accepts calls all the same, so only a probe's fate shows that it is over
 */
public record Pause(
        Scope scope, String reason, Instant since, @Nullable Instant probeAt, boolean endsByReceipt) {
    private static final Duration FIRST_PROBE = Duration.ofSeconds(5);
    private static final Duration LONGEST_BETWEEN_PROBES = Duration.ofSeconds(30);

    /** The work that is held. A null stands for all. */
    public record Scope(
            @Nullable String account,
            @Nullable String tenant,
            @Nullable TrafficClass trafficClass) {
        /** The whole hub. No narrower scope covers it, so resuming a tenant, a class or an account leaves it. */
        public static final Scope EVERYTHING = new Scope(null, null, null);

        public static Scope account(String account) {
            return new Scope(account, null, null);
        }

        public boolean covers(Scope other) {
            return (account == null || account.equals(other.account))
                    && (tenant == null || tenant.equals(other.tenant))
                    && (trafficClass == null || trafficClass == other.trafficClass);
        }
    }

    static Pause pause(Scope scope, String reason, Instant now) {
        return new Pause(scope, reason, now, null, false);
    }

    static Pause incident(Scope scope, String reason, boolean endsByReceipt, Instant now) {
        return new Pause(scope, reason, now, now.plus(FIRST_PROBE), endsByReceipt);
    }

    public boolean isIncident() {
        return probeAt != null;
    }

    /** A wait that a provider asked of transactional work. Operators see it, and it holds no call back. */
    public boolean isInformational() {
        return isIncident() && scope.tenant() == null && scope.trafficClass() == TrafficClass.TRANSACTIONAL;
    }

    public boolean isOnEverything() {
        return scope.equals(Scope.EVERYTHING);
    }

    /** Waits as long again as the incident has lasted, within bounds. */
    Instant probeAfter(Instant now) {
        Duration lasted = Duration.between(since, now);
        return now.plus(
                Collections.min(List.of(LONGEST_BETWEEN_PROBES, Collections.max(List.of(FIRST_PROBE, lasted)))));
    }
}
