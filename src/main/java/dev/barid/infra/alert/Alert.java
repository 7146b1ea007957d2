package dev.barid.infra.alert;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that needs an operator's attention.
 *
 * @param subject the account, budget or queue that the alert is about
 * @param count how often the alert was raised since it opened
 * @param resolvedAt null while the alert is open
 */
public record Alert(
        Kind name,
        String subject,
        String message,
        long count,
        Instant firstAt,
        Instant lastAt,
        @Nullable Instant resolvedAt) {
    public enum Kind {
        HUB_PAUSED,
        ACCOUNT_PAUSED,
        BREAKER_OPEN,
        CEILING_REACHED,
        ALLOWANCE_SPENT,
        SLOWED_DOWN,
        NO_ROUTE,
        UNMAPPED_EVENT,
        SET_ASIDE,
        DROP_FAILED,
        UPKEEP_FAILED,
        OTP_SLOW,
        LANE_STALLED,
        TRANSACTIONAL_EXPIRED,
        DEAD_LETTERS,
        UNKNOWN_OUTCOMES,
        BROKER_DOWN,
        ROUTE_STOPPED,
        DISK_LOW,
        STALE_CONFIGURATION;

        /**
         * How long an alert stays open after it was last raised. This is short for kinds that a check keeps raising.
         */
        Duration staysOpenFor() {
            return switch (this) {
                case HUB_PAUSED,
                        ACCOUNT_PAUSED,
                        BREAKER_OPEN,
                        OTP_SLOW,
                        LANE_STALLED,
                        TRANSACTIONAL_EXPIRED,
                        DEAD_LETTERS,
                        UNKNOWN_OUTCOMES,
                        BROKER_DOWN,
                        ROUTE_STOPPED,
                        DISK_LOW,
                        STALE_CONFIGURATION -> Duration.ofMinutes(1);
                case CEILING_REACHED, SET_ASIDE -> Duration.ofMinutes(5);
                default -> Duration.ofHours(1);
            };
        }

        @JsonValue
        @Override
        public String toString() {
            return EnumNames.of(this);
        }
    }

    @JsonProperty
    public boolean isOpen() {
        return resolvedAt == null;
    }

    Alert merge(Alert later) {
        return new Alert(name, subject, later.message, count + later.count, firstAt, later.lastAt, null);
    }
}
