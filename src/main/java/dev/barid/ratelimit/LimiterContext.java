package dev.barid.ratelimit;

import dev.barid.infra.alert.Alert;
import java.util.Optional;
import java.util.function.Supplier;

/** What a rate limiter needs from its node. */
record LimiterContext(Timing timing, Rows rows, Supplier<Membership> membership, Alerter alerter) {
    record Stored(long version, RateLimitState state) {}

    /** The budgets' shared state. */
    interface Rows {
        /** Writes the state unless another node has written since that version. If one has, returns what it wrote. */
        Optional<Stored> replace(String budget, long version, RateLimitState state);
    }

    interface Alerter {
        void raise(Alert.Kind kind, String subject, String message);
    }
}
