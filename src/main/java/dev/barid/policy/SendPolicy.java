package dev.barid.policy;

import dev.barid.catalog.QuietHours;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Asked at release and again at the claim, for first tries, retries, replays and fallbacks alike. */
public final class SendPolicy {
    private static final Duration MAX_JITTER = Duration.ofMinutes(10);

    /** The first that objects decides. */
    private static final List<BiFunction<SendCandidate, Instant, Optional<PolicyDecision>>> RULES = List.of(
            SendPolicy::optOut,
            SendPolicy::erasure,
            SendPolicy::expiry,
            SendPolicy::optIn,
            SendPolicy::endpoint,
            SendPolicy::country,
            SendPolicy::rehearsal,
            SendPolicy::quietHours);

    private SendPolicy() {}

    /** Empty if it may be sent now. */
    public static Optional<PolicyDecision> evaluate(SendCandidate candidate, Instant now) {
        return RULES.stream()
                .flatMap(rule -> rule.apply(candidate, now).stream())
                .findFirst();
    }

    private static Optional<PolicyDecision> optOut(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(
                candidate.consent().isOptedOutOf(candidate.rules()), SuppressionReason.OPTED_OUT);
    }

    private static Optional<PolicyDecision> erasure(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(candidate.consent().erased(), SuppressionReason.CANCELLED);
    }

    private static Optional<PolicyDecision> expiry(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(!now.isBefore(candidate.expiresAt()), SuppressionReason.EXPIRED);
    }

    private static Optional<PolicyDecision> optIn(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(
                candidate.consent().lacksOptInFor(candidate.rules()), SuppressionReason.NOT_OPTED_IN);
    }

    private static Optional<PolicyDecision> endpoint(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(candidate.consent().addressInactive(), SuppressionReason.ENDPOINT_INACTIVE);
    }

    private static Optional<PolicyDecision> country(SendCandidate candidate, Instant now) {
        String country = candidate.country();
        Set<String> allowed = candidate.allowedCountries();
        return PolicyDecision.suppressIf(
                country != null && !allowed.isEmpty() && !allowed.contains(country),
                SuppressionReason.COUNTRY_NOT_ALLOWED);
    }

    private static Optional<PolicyDecision> rehearsal(SendCandidate candidate, Instant now) {
        return PolicyDecision.suppressIf(candidate.outsideRehearsal(), SuppressionReason.REHEARSAL);
    }

    private static Optional<PolicyDecision> quietHours(SendCandidate candidate, Instant now) {
        QuietHours hours = candidate.quietHours();
        if (hours == null || !candidate.rules().respectsQuietHours() || !hours.contains(now, candidate.zone())) {
            return Optional.empty();
        }
        Instant end = hours.endAfter(now, candidate.zone());
        if (!end.isBefore(candidate.expiresAt())) {
            return Optional.of(new PolicyDecision(SuppressionReason.QUIET_HOURS, null));
        }
        // A night's messages must not all leave in one second, and a short wait has gathered few.
        Duration room = Collections.min(List.of(
                MAX_JITTER,
                Duration.between(now, end).dividedBy(10),
                Duration.between(end, candidate.expiresAt()).dividedBy(2)));
        Instant jittered = end.plusMillis((long) (room.toMillis() * candidate.jitter()));
        return Optional.of(new PolicyDecision(
                SuppressionReason.QUIET_HOURS, hours.contains(jittered, candidate.zone()) ? end : jittered));
    }
}
