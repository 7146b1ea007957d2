package dev.barid.ingress.file.drop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DropFolderTest {
    @Test
    void aFileWithTheLongestNameIsFinishedWithItsResultHoweverOftenItComes(@TempDir Path path) throws IOException {
        var folder = new DropFolder(path);

        for (int time = 0; time < 2; time++) {
            Path claimed = claim(folder, Files.writeString(path.resolve("n".repeat(251) + ".csv"), "phone"));
            Files.writeString(DropFolder.draft(claimed, DropFolder.RESULT), "{}");
            folder.finish(claimed, DropFolder.DONE, Instant.EPOCH);
        }

        assertThat(folder.files()).isEmpty();
        assertThat(DropFolder.entriesOf(path.resolve(DropFolder.DONE)))
                .hasSize(2)
                .allMatch(file -> DropFolder.nameOf(file).endsWith(DropFolder.RESULT));
    }

    private static Path claim(DropFolder folder, Path file) throws IOException {
        var claimed = new AtomicReference<Path>();
        folder.withLock(() -> claimed.set(folder.claim(file)));
        return claimed.get();
    }
}
