package dev.barid.policy;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** @param until when the objection ends; null if it is final */
public record Ruling(Objection objection, @Nullable Instant until) {
    public static boolean isOptOut(Optional<Ruling> ruling) {
        return ruling.filter(given -> given.objection == Objection.OPTED_OUT).isPresent();
    }

    /** Whether it is final, and an edit of {@code tenants.yaml} could have prevented it. */
    public boolean endsByTenantSettings() {
        return until == null
                && (objection == Objection.COUNTRY_NOT_ALLOWED
                        || objection == Objection.REHEARSAL
                        || objection == Objection.QUIET_HOURS);
    }

    static Optional<Ruling> stopIf(boolean condition, Objection objection) {
        return condition ? Optional.of(new Ruling(objection, null)) : Optional.empty();
    }
}
