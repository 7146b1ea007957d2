package dev.barid.queue;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a lane holds. The count of ready work stops at {@link #MOST_COUNTED}, so that asking costs little.
 *
 * @param oldest when the longest-waiting ready work was made
 */
public record LaneDepth(long ready, long sending, @Nullable Instant oldest) {
    public static final int MOST_COUNTED = 100_000;
    public static final LaneDepth EMPTY = new LaneDepth(0, 0, null);
}
