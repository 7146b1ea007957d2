package dev.barid.campaign;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceOffset;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.StatusReason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's position among the members of one time zone.
 *
 * @param localTimePassed the scheduled local time had already passed in this zone, so nothing is sent
 */
public record ZoneCursor(
        UUID notificationId, AudienceOffset offset, SpreadTimetable timetable, boolean localTimePassed) {
    public static List<ZoneCursor> atStart(UUID notificationId, Audience audience, Schedule schedule, Tenant tenant) {
        return audience.zones().entrySet().stream()
                .map(zone -> {
                    Optional<Instant> start = schedule.startIn(Audience.zoneNamed(zone.getKey(), tenant));
                    Duration spread = start.isEmpty() ? Duration.ZERO : schedule.spread();
                    var timetable = new SpreadTimetable(start.orElse(schedule.from()), spread, zone.getValue());
                    var offset = new AudienceOffset(audience.id(), zone.getKey(), 0);
                    return new ZoneCursor(notificationId, offset, timetable, start.isEmpty());
                })
                .toList();
    }

    public @Nullable StatusReason stopReason() {
        return localTimePassed ? StatusReason.LOCAL_TIME_PASSED : null;
    }

    ZoneCursor plus(int members) {
        return new ZoneCursor(notificationId, offset.plus(members), timetable, localTimePassed);
    }

    int remaining() {
        return timetable.size() - offset.position();
    }

    Instant nextDue() {
        return timetable.dueAt(offset.position());
    }

    Instant lastDue() {
        return timetable.dueAt(timetable.size() - 1);
    }

    int countDue(Instant now) {
        return Math.max(0, timetable.countDueBy(now) - offset.position());
    }

    /**
     * How many members to expand even though earlier deliveries still wait: enough to finish in half the time until
     * expiry. Otherwise one stalled account would hold up the other accounts' recipients until they expire.
     */
    int countOverdue(Schedule schedule, Instant now) {
        Instant end = timetable.start().plus(timetable.spread());
        Duration allowed = timetable
                .spread()
                .plus(Duration.between(end, schedule.expiryOf(end)).dividedBy(2));
        int behind =
                new SpreadTimetable(timetable.start(), allowed, timetable.size()).countDueBy(now) - offset.position();
        return Math.max(0, Math.min(countDue(now), behind));
    }
}
