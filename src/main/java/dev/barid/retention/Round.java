package dev.barid.retention;

import dev.barid.platform.Json;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way through a tenant's data, for many erasures at once.
 *
 * @param position within the stage, in JSON of its own choosing; null at its start
 */
record Round(UUID id, Stage stage, @Nullable String position) {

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

    static Round begin(UUID id) {
        return new Round(id, Stage.DELIVERIES, null);
    }

    <T> T positionOr(T start, Class<T> type) {
        return position == null ? start : Json.MAPPER.readValue(position, type);
    }

    Round at(Object next) {
        return new Round(id, stage, Json.text(next));
    }

    Optional<Round> inNextStage() {
        return Stream.of(Stage.values())
                .filter(later -> later.compareTo(stage) > 0)
                .findFirst()
                .map(next -> new Round(id, next, null));
    }
}
