package dev.barid.infra;

import java.time.Duration;

public final class Durations {

    private Durations() {}

    /** To the two largest units, such as {@code 3 h 20 min}. */
    public static String format(Duration span) {
        if (span.toSeconds() == 0) {
            return span.toMillis() + " ms";
        }
        if (span.toMinutes() == 0) {
            return span.toSeconds() + " s";
        }
        if (span.toHours() == 0) {
            return span.toMinutes() + " min " + span.toSecondsPart() + " s";
        }
        return span.toDays() == 0
                ? span.toHours() + " h " + span.toMinutesPart() + " min"
                : span.toDays() + " d " + span.toHoursPart() + " h";
    }
}
