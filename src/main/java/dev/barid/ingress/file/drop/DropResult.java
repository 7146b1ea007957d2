package dev.barid.ingress.file.drop;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Json;
import dev.barid.ingress.file.ImportReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What became of a dropped file, as {@code <name>.result.json} says. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record DropResult(
        @JsonProperty("accepted") @Nullable Integer accepted,
        @JsonProperty("rejected") @Nullable Integer rejected,
        @JsonProperty("notification_id") @Nullable UUID notificationId,
        @JsonProperty("held") @Nullable String held,
        @JsonProperty("error") @Nullable String error,
        @JsonProperty("refused_file_id") @Nullable UUID refusedFileId) {
    static DropResult taken(ImportReport report, @Nullable UUID notificationId, @Nullable String held) {
        return new DropResult(report.accepted(), report.rejected(), notificationId, held, null, null);
    }

    /** A crash has lost the counts. */
    static DropResult takenBefore(UUID notificationId) {
        return new DropResult(null, null, notificationId, null, null, null);
    }

    static DropResult failed(@Nullable Integer rejected, String error) {
        return new DropResult(0, rejected, null, null, error, null);
    }

    /** @param holdsSecrets a file with secrets is not kept for its rejected rows once other rows have been sent */
    boolean needsCopy(boolean holdsSecrets) {
        return error != null || (!holdsSecrets && !Objects.equals(rejected, 0));
    }

    DropResult withCopy(Optional<UUID> id) {
        return new DropResult(accepted, rejected, notificationId, held, error, id.orElse(null));
    }

    /** Retention goes by the time of the result file, as the dropped file's own time can be anything. */
    void writeTo(Path file, Instant readAt) throws IOException {
        Files.writeString(file, Json.text(this) + "\n");
        Files.setLastModifiedTime(file, FileTime.from(readAt));
    }
}
