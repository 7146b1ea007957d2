package dev.barid.retention;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What one run of retention goes by.
 *
 * @param time what is older is due. It is a midnight in UTC, so that all that belongs to a day goes together
 */
record RetentionCutoff(Instant time, Instant now, Archive archive) {

    static RetentionCutoff of(RetentionSettings settings, Instant now) {
        return new RetentionCutoff(
                now.minus(settings.keep()).truncatedTo(ChronoUnit.DAYS), now, new Archive(settings.archive()));
    }
}
