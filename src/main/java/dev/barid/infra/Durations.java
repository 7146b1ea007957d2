package dev.barid.infra;

import java.time.Duration;

public final class Durations {
    private Durations() {}

    /** Formats a duration for people, in its two largest units, such as {@code 3 h 20 min}. */
    public static String format(Duration duration) {
        if (duration.toSeconds() == 0) {
            return duration.toMillis() + " ms";
        }
        if (duration.toMinutes() == 0) {
            return duration.toSeconds() + " s";
        }
        if (duration.toHours() == 0) {
            return duration.toMinutes() + " min" + unlessZero(duration.toSecondsPart(), "s");
        }
        return duration.toDays() == 0
                ? duration.toHours() + " h" + unlessZero(duration.toMinutesPart(), "min")
                : duration.toDays() + " d" + unlessZero(duration.toHoursPart(), "h");
    }

    private static String unlessZero(int amount, String unit) {
        return amount == 0 ? "" : " " + amount + " " + unit;
    }
}
