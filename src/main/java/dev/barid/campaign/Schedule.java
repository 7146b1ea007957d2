package dev.barid.campaign;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.LocalTimes;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a notification's messages are due, and when they expire.
 *
 * @param from when the notification was accepted or approved
 * @param local a date and time in each recipient's own zone
 * @param ttl for a type with steps, that of its last message and the longest time until it
 * @param expireAt replaces the {@code ttl}
 */
public record Schedule(
        @JsonProperty("from") Instant from,
        @JsonProperty("at") @Nullable Instant at,
        @JsonProperty("local") @Nullable LocalDateTime local,
        @JsonProperty("if_past") IfPast ifPast,
        @JsonProperty("spread") Duration spread,
        @JsonProperty("ttl") Duration ttl,
        @JsonProperty("expire_at") @Nullable Instant expireAt) {
    /** What to do in a zone where the local time has passed. */
    public enum IfPast {
        SUPPRESS,
        SEND_NOW,
        NEXT_DAY
    }

    @JsonIgnore
    public boolean isImmediate() {
        return local == null && spread.isZero() && (at == null || !at.isAfter(from));
    }

    /** The instant at which all messages are due, if there is one and it lies ahead. */
    public Optional<Instant> laterInstant() {
        return Optional.ofNullable(at).filter(time -> spread.isZero() && time.isAfter(from));
    }

    /** When sending starts in the zone. Empty if the local time has passed there, and nothing is to be sent. */
    public Optional<Instant> startIn(ZoneId zone) {
        if (local == null) {
            return Optional.of(requireNonNullElse(at, from));
        }
        LocalTime time = local.toLocalTime();
        return firstOccurrenceOf(local, zone).or(() -> switch (ifPast) {
            case SUPPRESS -> Optional.empty();
            case SEND_NOW -> Optional.of(from);
            case NEXT_DAY ->
                Stream.iterate(LocalDate.ofInstant(from, zone), day -> day.plusDays(1))
                        .flatMap(day -> firstOccurrenceOf(day.atTime(time), zone).stream())
                        .findFirst();
        });
    }

    private Optional<Instant> firstOccurrenceOf(LocalDateTime time, ZoneId zone) {
        return LocalTimes.instantsOf(time, zone).stream()
                .filter(instant -> !instant.isBefore(from))
                .findFirst();
    }

    /** No message is due later, whichever zones its recipients turn out to be in. */
    public Instant latestDue() {
        Instant start = local == null
                ? requireNonNullElse(at, from)
                : Collections.max(List.of(local.toInstant(ZoneOffset.ofHours(-12)), from.plus(Duration.ofDays(1))));
        return start.plus(spread);
    }

    public Instant expiryOf(Instant due) {
        return requireNonNullElse(expireAt, due.plus(ttl));
    }
}
