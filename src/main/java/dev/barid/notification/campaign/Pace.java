package dev.barid.notification.campaign;

import static java.util.Comparator.comparing;

import dev.barid.notification.Control;
import dev.barid.policy.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How many of a campaign's recipients get their deliveries now. It keeps a few seconds of work ready, and no more. */
record Pace(Control control, Schedule schedule, Instant lastExpiry, List<Cursor> cursors, Instant now) {
    /** A spread is kept to this, as each look opens a chunk for each zone. */
    private static final Duration TICK = Duration.ofSeconds(1);

    private static final int ZONES_AT_ONCE = 40;

    /** @param room for deliveries that will wait their turn */
    Map<Cursor, Integer> share(int room, int most) {
        var shares = new LinkedHashMap<Cursor, Integer>();
        int taken = 0;
        for (Cursor cursor : cursors.stream().sorted(comparing(Cursor::nextDue)).toList()) {
            int share = Math.min(most - taken, wanted(cursor, room - taken));
            if (share > 0 && shares.size() < ZONES_AT_ONCE) {
                shares.put(cursor, share);
                taken += share;
            }
        }
        return shares;
    }

    private int wanted(Cursor cursor, int room) {
        if (isOver()) {
            return cursor.left();
        }
        if (control != Control.ACTIVE) {
            return 0;
        }
        return cursor.passed()
                ? cursor.left()
                : Math.max(cursor.overdue(schedule, now), Math.min(room, cursor.due(now)));
    }

    /** The rest still get their deliveries, each saying why it was not sent. */
    private boolean isOver() {
        return control == Control.CANCELLED || !now.isBefore(lastExpiry);
    }

    /** When to look again, with the cursors as they have become. Empty if all have ended. */
    Optional<Instant> next(Collection<Cursor> moved) {
        return moved.stream()
                .filter(cursor -> cursor.left() > 0)
                .map(Cursor::nextDue)
                .min(Comparator.naturalOrder())
                .map(this::lookFor);
    }

    /** No later than the expiry, which can come before a zone's local time does. */
    private Instant lookFor(Instant due) {
        if (isOver()) {
            return now;
        }
        if (control != Control.ACTIVE) {
            return lastExpiry;
        }
        return due.isAfter(now)
                ? Collections.min(List.of(lastExpiry, Collections.max(List.of(due, now.plus(TICK)))))
                : now;
    }
}
