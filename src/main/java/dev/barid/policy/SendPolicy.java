package dev.barid.policy;

import dev.barid.catalog.QuietHours;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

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
            suppress(
                    SuppressionReason.OPTED_OUT,
                    (candidate, now) -> candidate.consent().isOptedOutOf(candidate.rules())),
            suppress(
                    SuppressionReason.CANCELLED,
                    (candidate, now) -> candidate.consent().erased()),
            suppress(SuppressionReason.EXPIRED, (candidate, now) -> !now.isBefore(candidate.expiresAt())),
            suppress(
                    SuppressionReason.NOT_OPTED_IN,
                    (candidate, now) -> candidate.consent().lacksOptInFor(candidate.rules())),
            suppress(
                    SuppressionReason.ENDPOINT_INACTIVE,
                    (candidate, now) -> candidate.consent().addressInactive()),
            suppress(SuppressionReason.COUNTRY_NOT_ALLOWED, (candidate, now) -> isToForbiddenCountry(candidate)),
            suppress(SuppressionReason.REHEARSAL, (candidate, now) -> candidate.outsideRehearsal()),
            SendPolicy::quietHours);

    private SendPolicy() {}

    /** Empty if the delivery may be sent now. */
    public static Optional<PolicyDecision> evaluate(SendCandidate candidate, Instant now) {
        for (Rule rule : RULES) {
            Optional<PolicyDecision> decision = rule.check(candidate, now);
            if (decision.isPresent()) {
                return decision;
            }
        }
        return Optional.empty();
    }

    private static Rule suppress(SuppressionReason reason, BiPredicate<SendCandidate, Instant> when) {
        return (candidate, now) ->
                when.test(candidate, now) ? Optional.of(new PolicyDecision(reason, null)) : Optional.empty();
    }

    private static boolean isToForbiddenCountry(SendCandidate candidate) {
        Set<String> allowed = candidate.allowedCountries();
        return candidate.country() != null && !allowed.isEmpty() && !allowed.contains(candidate.country());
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
}
