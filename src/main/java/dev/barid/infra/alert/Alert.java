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
    /** Each kind says how many minutes it stays open after it was last raised: few if a check keeps raising it. */
    public enum Kind {
        HUB_PAUSED(1),
        ACCOUNT_PAUSED(1),
        BREAKER_OPEN(1),
        CEILING_REACHED(5),
        ALLOWANCE_SPENT(60),
        SLOWED_DOWN(60),
        NO_ROUTE(60),
        UNMAPPED_EVENT(60),
        SET_ASIDE(5),
        DROP_FAILED(60),
        UPKEEP_FAILED(60),
        OTP_SLOW(1),
        LANE_STALLED(1),
        TRANSACTIONAL_EXPIRED(1),
        DEAD_LETTERS(1),
        UNKNOWN_OUTCOMES(1),
        BROKER_DOWN(1),
        SHARD_DOWN(1),
        ROUTE_STOPPED(1),
        DISK_LOW(1),
        STALE_CONFIGURATION(1);

        private final int minutesOpen;

        Kind(int minutesOpen) {
            this.minutesOpen = minutesOpen;
        }

        Duration staysOpenFor() {
            return Duration.ofMinutes(minutesOpen);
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
