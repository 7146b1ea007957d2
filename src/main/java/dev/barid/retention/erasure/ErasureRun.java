package dev.barid.retention.erasure;

import dev.barid.infra.Json;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a tenant's data, stage by stage, for many erasures at once.
 *
 * @param position how far the stage has come, as JSON of a type that the stage chooses; null at its start
 */
record ErasureRun(UUID id, Stage stage, @Nullable String position) {

    enum Stage {
        /** Comes first, so that waiting deliveries are cancelled before the slow pass over the audiences. */
        DELIVERIES,
        RUNS,
        SCHEDULES,
        REQUESTS,
        AUDIENCES,
        /** The runs that were started from requests and audiences in the meantime. */
        LATE_RUNS,
        /** The deliveries that were made in the meantime. */
        LATE_DELIVERIES,
        /** Comes after the deliveries, as cancelling them adds callbacks. */
        CALLBACKS,
        UNMATCHED_EVENTS,
        REFUSED_FILES
    }

    <T> T positionOr(T start, Class<T> type) {
        return position == null ? start : Json.MAPPER.readValue(position, type);
    }

    /** A null position ends the stage. Returns empty after the last stage. */
    Optional<ErasureRun> advancedTo(@Nullable Object next) {
        return next != null
                ? Optional.of(new ErasureRun(id, stage, Json.text(next)))
                : Stream.of(Stage.values())
                        .filter(later -> later.compareTo(stage) > 0)
                        .findFirst()
                        .map(later -> new ErasureRun(id, later, null));
    }
}
