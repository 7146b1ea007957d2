package dev.barid.campaign;

import dev.barid.catalog.NotificationType;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads when a notification is to be sent, from a request or an approval. */
public final class ScheduleReader {
    private static final Duration HORIZON = Duration.ofDays(366);

    /** The default with {@code schedule_local}, so that a zone's recipients are not all due in the same second. */
    private static final Duration LOCAL_SPREAD = Duration.ofMinutes(15);

    private ScheduleReader() {}

    public static Schedule read(Field body, Instant now, Duration ttl) {
        Field atField = body.at("schedule_at");
        Field localField = body.at("schedule_local");
        Field ifPast = body.at("if_past");
        Field expireAt = body.at("expire_at");
        localField.rejectIf(atField.isPresent() && localField.isPresent(), "cannot be given beside schedule_at");
        ifPast.rejectIf(ifPast.isPresent() && !localField.isPresent(), "needs schedule_local");
        Optional<Instant> at = atField.optional(Parsers::instant).filter(time -> isWithinHorizon(atField, time, now));
        Optional<LocalDateTime> local = localField
                .optional(Parsers::localTime)
                .filter(time -> isWithinHorizon(localField, time.toInstant(ZoneOffset.UTC), now));
        var schedule = new Schedule(
                now,
                at.orElse(null),
                local.orElse(null),
                ifPast.orElse(Schedule.IfPast.SUPPRESS, Parsers.oneOf(Schedule.IfPast.class)),
                body.at("spread").orElse(local.isPresent() ? LOCAL_SPREAD : Duration.ZERO, ScheduleReader::spread),
                ttl,
                expireAt.orNull(Parsers::instant));
        checkExpiry(schedule, expireAt.isPresent() ? expireAt : atField);
        return schedule;
    }

    private static boolean isWithinHorizon(Field field, Instant time, Instant now) {
        boolean within = Duration.between(now, time).abs().compareTo(HORIZON) <= 0;
        field.rejectIf(!within, "is more than " + HORIZON.toDays() + " days away");
        return within;
    }

    private static Duration spread(String text) {
        return text.matches("0+ ?(ms|s|m|h|d)?")
                ? Duration.ZERO
                : Parsers.durationUpTo("7d").apply(text);
    }

    private static void checkExpiry(Schedule schedule, Field blamed) {
        Instant now = schedule.from();
        // Only the recipients' zones can say whether a local time comes before the expiry.
        Instant start = schedule.startIn(ZoneOffset.UTC).orElse(now);
        Instant lastDue = start.plus(schedule.spread());
        Instant expiry = schedule.expiryOf(lastDue);
        // A workflow's waits can make a notification live longer than any one message may.
        Duration longest = Collections.max(List.of(NotificationType.MAX_TTL, schedule.ttl()));
        if (!expiry.isAfter(now)) {
            blamed.reject(
                    schedule.expireAt() == null ? "is so long ago that the message has expired" : "is in the past");
        } else if (!expiry.isAfter(lastDue) && schedule.local() == null) {
            blamed.reject("comes before the schedule and its spread have run");
        } else if (expiry.isAfter(lastDue.plus(longest))) {
            blamed.reject("is more than " + longest.toDays() + " days away"
                    + (lastDue.equals(now) ? "" : " from the scheduled time"));
        }
    }
}
