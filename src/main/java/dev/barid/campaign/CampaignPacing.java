package dev.barid.campaign;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.barid.delivery.StatusReason;
import dev.barid.notification.model.ControlState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides how many members of each zone a campaign expands now, and when it runs next. */
record CampaignPacing(
        ControlState control, Schedule schedule, Instant lastExpiry, List<ZoneCursor> cursors, Instant now) {
    /** The precision of a spread. It is no finer because each run decrypts a chunk for each zone. */
    private static final Duration TICK = Duration.ofSeconds(1);

    private static final int MAX_ZONES_PER_BATCH = 40;

    /**
     * Returns how many members to expand in each zone, up to {@code limit} in all.
     *
     * @param room how many the lanes have room for. Overdue members, and those that will not be sent, need no room
     */
    Map<ZoneCursor, Integer> allocate(int room, int limit) {
        var shares = new LinkedHashMap<ZoneCursor, Integer>();
        int taken = 0;
        for (ZoneCursor cursor :
                cursors.stream().sorted(comparing(ZoneCursor::nextDue)).toList()) {
            int share = Math.min(limit - taken, wanted(cursor, room - taken));
            if (share > 0 && shares.size() < MAX_ZONES_PER_BATCH) {
                shares.put(cursor, share);
                taken += share;
            }
        }
        return shares;
    }

    private int wanted(ZoneCursor cursor, int room) {
        if (control != ControlState.ACTIVE || isOver()) {
            return 0;
        }
        return cursor.localTimePassed()
                ? cursor.remaining()
                : Math.max(cursor.countOverdue(schedule, now), Math.min(room, cursor.countDue(now)));
    }

    /** Whether the remaining members are only to be counted, and get no deliveries. */
    boolean isOver() {
        return control == ControlState.CANCELLED || !now.isBefore(lastExpiry);
    }

    /** Why a zone's remaining members are not sent to, once the campaign is over. */
    StatusReason reasonToEnd(ZoneCursor cursor) {
        return control == ControlState.CANCELLED
                ? StatusReason.CANCELLED
                : requireNonNullElse(cursor.stopReason(), StatusReason.EXPIRED);
    }

    /** When to run next, given the advanced cursors. Empty if all have reached their end. */
    Optional<Instant> nextRun(Collection<ZoneCursor> moved) {
        return moved.stream()
                .filter(cursor -> cursor.remaining() > 0)
                .map(ZoneCursor::nextDue)
                .min(Comparator.naturalOrder())
                .map(this::runTimeFor);
    }

    /** Never later than the expiry, which can come before a zone's local time. */
    private Instant runTimeFor(Instant due) {
        if (control != ControlState.ACTIVE) {
            return lastExpiry;
        }
        return due.isAfter(now)
                ? Collections.min(List.of(lastExpiry, Collections.max(List.of(due, now.plus(TICK)))))
                : now;
    }
}
