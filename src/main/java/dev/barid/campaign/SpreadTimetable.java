package dev.barid.campaign;

import java.time.Duration;
import java.time.Instant;

/** Spreads the due times of {@code size} recipients evenly over a span. */
public record SpreadTimetable(Instant start, Duration spread, int size) {
    public Instant dueAt(int position) {
        return start.plusMillis(spread.toMillis() * position / size);
    }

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
