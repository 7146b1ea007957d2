package dev.barid.platform.alert;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;
import java.time.Instant;

/**
 * Something that needs an operator.
 *
 * @param subject the account, budget or queue that it concerns
 */
public record Alert(Kind name, String subject, String message, long count, Instant firstAt, Instant lastAt) {
    public enum Kind {
        ACCOUNT_PAUSED,
        BREAKER_OPEN,
        CEILING_REACHED,
        ALLOWANCE_SPENT,
        SLOWED_DOWN,
        NO_ROUTE,
        UNMAPPED_EVENT,
        SET_ASIDE,
        DROP_FAILED,
        UPKEEP_FAILED;

        @JsonValue
        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    Alert followedBy(Alert later) {
        return new Alert(name, subject, later.message, count + later.count, firstAt, later.lastAt);
    }
}
