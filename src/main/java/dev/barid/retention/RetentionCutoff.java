package dev.barid.retention;

import java.time.Instant;

/**
 * The parameters of one retention run.
 *
 * @param time anything older has expired. It is a midnight in UTC, so that a day's data is removed together
 */
record RetentionCutoff(Instant time, Instant now, Archive archive) {}
