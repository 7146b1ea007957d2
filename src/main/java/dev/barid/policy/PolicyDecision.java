package dev.barid.policy;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** @param deferUntil when the objection ends; null if it is final */
public record PolicyDecision(
        SuppressionReason reason, @Nullable Instant deferUntil) {
    public static boolean isOptOut(Optional<PolicyDecision> ruling) {
        return ruling.filter(given -> given.reason == SuppressionReason.OPTED_OUT)
                .isPresent();
    }

    /** Whether it is final, and an edit of {@code tenants.yaml} could have prevented it. */
    public boolean isSuppressedByTenantSettings() {
        return deferUntil == null
                && (reason == SuppressionReason.COUNTRY_NOT_ALLOWED
                        || reason == SuppressionReason.REHEARSAL
                        || reason == SuppressionReason.QUIET_HOURS);
    }

    static Optional<PolicyDecision> suppressIf(boolean condition, SuppressionReason reason) {
        return condition ? Optional.of(new PolicyDecision(reason, null)) : Optional.empty();
    }
}
