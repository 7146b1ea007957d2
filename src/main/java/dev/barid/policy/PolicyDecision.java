package dev.barid.policy;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rule's decision not to send a delivery now.
 *
 * @param deferUntil when to try again; null if the delivery is suppressed for good
 */
public record PolicyDecision(
        SuppressionReason reason, @Nullable Instant deferUntil) {
    public static boolean isOptOut(Optional<PolicyDecision> decision) {
        return decision.filter(given -> given.reason == SuppressionReason.OPTED_OUT)
                .isPresent();
    }

    /** Whether the delivery is suppressed for good, by something that {@code tenants.yaml} sets. */
    public boolean isSuppressedByTenantSettings() {
        return deferUntil == null
                && (reason == SuppressionReason.COUNTRY_NOT_ALLOWED
                        || reason == SuppressionReason.REHEARSAL
                        || reason == SuppressionReason.QUIET_HOURS);
    }
}
