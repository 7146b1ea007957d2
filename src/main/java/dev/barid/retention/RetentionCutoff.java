package dev.barid.retention;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The parameters of one retention run.
 *
 * @param time anything older has expired. It is a midnight in UTC, so that a day's data is removed together
 */
record RetentionCutoff(Instant time, Instant now, Archive archive) {

    static RetentionCutoff of(RetentionSettings settings, Instant now) {
        return new RetentionCutoff(
                now.minus(settings.keep()).truncatedTo(ChronoUnit.DAYS), now, new Archive(settings.archive()));
    }
}
