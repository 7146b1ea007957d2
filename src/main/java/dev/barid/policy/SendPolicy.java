package dev.barid.policy;

import dev.barid.catalog.QuietHours;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The rules that decide whether a delivery may be sent now. They run at dispatch and again just before the call, for
 * first attempts, retries, replays and fallbacks alike.
 */
public final class SendPolicy {
    private static final Duration MAX_JITTER = Duration.ofMinutes(10);

    private interface Rule {
        /** Empty if the rule has nothing against sending now. */
        Optional<PolicyDecision> check(SendCandidate candidate, Instant now);
    }

    /** In order: the first rule that returns a decision wins. */
    private static final List<Rule> RULES = List.of(
            SendPolicy::optOut,
            SendPolicy::erasure,
            SendPolicy::expiry,
            SendPolicy::optIn,
            SendPolicy::endpoint,
            SendPolicy::country,
            SendPolicy::rehearsal,
            SendPolicy::quietHours);

    private SendPolicy() {}

    /** Empty if the delivery may be sent now. */
    public static Optional<PolicyDecision> evaluate(SendCandidate candidate, Instant now) {
        return RULES.stream()
                .flatMap(rule -> rule.check(candidate, now).stream())
                .findFirst();
    }

    private static Optional<PolicyDecision> optOut(SendCandidate candidate, Instant now) {
        return suppressIf(candidate.consent().isOptedOutOf(candidate.rules()), SuppressionReason.OPTED_OUT);
    }

    private static Optional<PolicyDecision> erasure(SendCandidate candidate, Instant now) {
        return suppressIf(candidate.consent().erased(), SuppressionReason.CANCELLED);
    }

    private static Optional<PolicyDecision> expiry(SendCandidate candidate, Instant now) {
        return suppressIf(!now.isBefore(candidate.expiresAt()), SuppressionReason.EXPIRED);
    }

    private static Optional<PolicyDecision> optIn(SendCandidate candidate, Instant now) {
        return suppressIf(candidate.consent().lacksOptInFor(candidate.rules()), SuppressionReason.NOT_OPTED_IN);
    }

    private static Optional<PolicyDecision> endpoint(SendCandidate candidate, Instant now) {
        return suppressIf(candidate.consent().addressInactive(), SuppressionReason.ENDPOINT_INACTIVE);
    }

    private static Optional<PolicyDecision> country(SendCandidate candidate, Instant now) {
        String country = candidate.country();
        Set<String> allowed = candidate.allowedCountries();
        return suppressIf(
                country != null && !allowed.isEmpty() && !allowed.contains(country),
                SuppressionReason.COUNTRY_NOT_ALLOWED);
    }

    private static Optional<PolicyDecision> rehearsal(SendCandidate candidate, Instant now) {
        return suppressIf(candidate.outsideRehearsal(), SuppressionReason.REHEARSAL);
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
        // Jitter keeps a night's messages from all leaving in one second. A short wait gathers few, so needs less.
        Duration maxJitter = Collections.min(List.of(
                MAX_JITTER,
                Duration.between(now, end).dividedBy(10),
                Duration.between(end, candidate.expiresAt()).dividedBy(2)));
        Instant jittered = end.plusMillis((long) (maxJitter.toMillis() * candidate.jitter()));
        return Optional.of(new PolicyDecision(
                SuppressionReason.QUIET_HOURS, hours.contains(jittered, candidate.zone()) ? end : jittered));
    }

    private static Optional<PolicyDecision> suppressIf(boolean condition, SuppressionReason reason) {
        return condition ? Optional.of(new PolicyDecision(reason, null)) : Optional.empty();
    }
}
