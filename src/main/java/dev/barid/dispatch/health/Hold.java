package dev.barid.dispatch.health;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reason why some work is not sent for now.
 *
 * @param probeAt when an incident's next trial call is due; null for an operator's pause, which only an operator ends
 * @param endsByReceipt the provider accepts calls all the same, so only a probe that is delivered proves it over
 */
public record Hold(
        Reach reach, String reason, Instant since, @Nullable Instant probeAt, boolean endsByReceipt) {
    private static final Duration FIRST_PROBE = Duration.ofSeconds(5);
    private static final Duration LONGEST_BETWEEN_PROBES = Duration.ofSeconds(30);

    /** The work that is held. A null stands for all. */
    public record Reach(
            @Nullable String account,
            @Nullable String tenant,
            @Nullable TrafficClass trafficClass) {
        public static Reach account(String account) {
            return new Reach(account, null, null);
        }

        public boolean covers(Reach other) {
            return (account == null || account.equals(other.account))
                    && (tenant == null || tenant.equals(other.tenant))
                    && (trafficClass == null || trafficClass == other.trafficClass);
        }
    }

    static Hold incident(Reach reach, String reason, boolean endsByReceipt, Instant now) {
        return new Hold(reach, reason, now, now.plus(FIRST_PROBE), endsByReceipt);
    }

    public boolean isIncident() {
        return probeAt != null;
    }

    /** Waits as long again as the incident has lasted, within bounds. */
    Instant probeAfter(Instant now) {
        Duration lasted = Duration.between(since, now);
        return now.plus(
                Collections.min(List.of(LONGEST_BETWEEN_PROBES, Collections.max(List.of(FIRST_PROBE, lasted)))));
    }
}
