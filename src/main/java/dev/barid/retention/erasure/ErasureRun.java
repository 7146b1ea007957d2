package dev.barid.retention.erasure;

import dev.barid.infra.Json;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way through a tenant's data, for many erasures at once.
 *
 * @param position within the stage, in JSON of its own choosing; null at its start
 */
record ErasureRun(UUID id, Stage stage, @Nullable String position) {

    enum Stage {
        /** First, so that what waits is cancelled without waiting for the audiences. */
        DELIVERIES,
        REQUESTS,
        AUDIENCES,
        /** Those that were made from the requests and audiences meanwhile. */
        LATE_DELIVERIES,
        /** After the deliveries, whose cancellations add some. */
        CALLBACKS,
        UNMATCHED_EVENTS,
        REFUSED_FILES
    }

    static ErasureRun begin(UUID id) {
        return new ErasureRun(id, Stage.DELIVERIES, null);
    }

    <T> T positionOr(T start, Class<T> type) {
        return position == null ? start : Json.MAPPER.readValue(position, type);
    }

    ErasureRun at(Object next) {
        return new ErasureRun(id, stage, Json.text(next));
    }

    Optional<ErasureRun> inNextStage() {
        return Stream.of(Stage.values())
                .filter(later -> later.compareTo(stage) > 0)
                .findFirst()
                .map(next -> new ErasureRun(id, next, null));
    }
}
