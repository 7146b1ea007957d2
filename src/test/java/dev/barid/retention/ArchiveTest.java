package dev.barid.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {

    private final List<UUID> ids = List.of(Ids.at(Instant.parse("2027-03-14T09:00:00Z")));

    @TempDir
    Path root;

    private void addTo(Archive archive) {
        archive.add("deliveries", ids, any -> List.of("{}"));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(root.resolve("deliveries/2027-03-14"))) {
            return files.toList();
        }
    }

    @Test
    void aFolderThatDoesNotAnswerIsTheArchivesFailureAndNoOutageOfTheDatabase() {
        var hanging = new Archive(root, neverRun -> {}, Duration.ofMillis(1));

        assertThatThrownBy(() -> addTo(hanging))
                .hasMessage("The archive " + root + " took over 1 ms for a file")
                .matches(failure -> !Database.isOutage(failure));
    }

    @Test
    void aFileThatAnEarlierRunFinishedIsNotWrittenAgain() throws IOException {
        addTo(new Archive(root));
        Path file = Files.setLastModifiedTime(files().get(0), FileTime.fromMillis(0));

        addTo(new Archive(root));

        assertThat(files()).containsExactly(file);
        assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
    }
}
