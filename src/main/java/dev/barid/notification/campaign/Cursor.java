package dev.barid.notification.campaign;

import dev.barid.catalog.Tenant;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.Place;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.policy.Schedule;
import dev.barid.policy.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How far a campaign has come in one zone.
 *
 * @param passed the local time had passed there, so nothing is sent
 */
public record Cursor(UUID notificationId, Place place, Timetable timetable, boolean passed) {
    public static List<Cursor> atStart(UUID notificationId, Audience audience, Schedule schedule, Tenant tenant) {
        return audience.zones().entrySet().stream()
                .map(zone -> {
                    Optional<Instant> start = schedule.startIn(Audience.zoneNamed(zone.getKey(), tenant));
                    return new Cursor(
                            notificationId,
                            new Place(audience.id(), zone.getKey(), 0),
                            new Timetable(
                                    start.orElse(schedule.from()),
                                    start.isEmpty() ? Duration.ZERO : schedule.spread(),
                                    zone.getValue()),
                            start.isEmpty());
                })
                .toList();
    }

    public @Nullable StatusReason stopReason() {
        return passed ? StatusReason.LOCAL_TIME_PASSED : null;
    }

    Cursor plus(int members) {
        return new Cursor(notificationId, place.plus(members), timetable, passed);
    }

    int left() {
        return timetable.size() - place.position();
    }

    Instant nextDue() {
        return timetable.dueAt(place.position());
    }

    Instant lastDue() {
        return timetable.dueAt(timetable.size() - 1);
    }

    int due(Instant now) {
        return Math.max(0, timetable.dueBy(now) - place.position());
    }

    /**
     * How many are made even while earlier ones wait: enough to be through in half the time that they have. Otherwise
     * one stalled account would hold the recipients of all the others until they expire.
     */
    int overdue(Schedule schedule, Instant now) {
        Instant end = timetable.start().plus(timetable.spread());
        Duration allowed = timetable
                .spread()
                .plus(Duration.between(end, schedule.expiryOf(end)).dividedBy(2));
        int behind = new Timetable(timetable.start(), allowed, timetable.size()).dueBy(now) - place.position();
        return Math.max(0, Math.min(due(now), behind));
    }
}
