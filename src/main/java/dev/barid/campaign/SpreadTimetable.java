package dev.barid.campaign;

import java.time.Duration;
import java.time.Instant;

/** Recipients who start together, each due a little after the one before. */
public record SpreadTimetable(Instant start, Duration spread, int size) {
    /** @param position from 0 */
    public Instant dueAt(int position) {
        return start.plusMillis(spread.toMillis() * position / size);
    }

    /** How many are due. */
    public int countDueBy(Instant now) {
        if (now.isBefore(start)) {
            return 0;
        }
        long elapsed = Duration.between(start, now).toMillis();
        return elapsed >= spread.toMillis()
                ? size
                : (int) Math.min(size, ((elapsed + 1) * size - 1) / spread.toMillis() + 1);
    }
}
