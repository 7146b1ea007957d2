package dev.barid.imports;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.imports.drop.Drop;
import dev.barid.imports.drop.DropWatch;
import dev.barid.testing.HubTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A test of the shared hub's drop folders. */
abstract class DropTest extends HubTest {
    protected final Path root = hub.home.root().resolve("drop");

    @AfterEach
    void removeFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            files.filter(file -> !Files.isDirectory(file) && !file.endsWith("lock"))
                    .forEach(file -> file.toFile().delete());
        }
    }

    protected void write(String name, String content) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), content, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Lets time pass until the file has gone to one of the two. */
    protected Path await(String name, String outcome) {
        Path file = root.resolve(name);
        Path moved = file.resolveSibling(outcome).resolve(file.getFileName());
        // The watch sees the file now, and so need not poll twice.
        Stream.of(Drop.Kind.values()).forEach(hub.bean(DropWatch.class)::settled);
        hub.clock.advance(Duration.ofSeconds(10));
        eventually(() -> {
            hub.clock.advance(Duration.ofSeconds(1));
            assertThat(file).doesNotExist();
            assertThat(moved).exists();
            assertThat(file.resolveSibling(".work")).isDirectoryNotContaining(Files::isDirectory);
        });
        return moved;
    }

    @CanIgnoreReturnValue
    protected Path drop(String name, String content, String outcome) throws IOException {
        write(name, content);
        return await(name, outcome);
    }

    protected static List<String> reportOf(Path file) throws IOException {
        return Files.readAllLines(Path.of(file + ".report.csv")).stream()
                .skip(1)
                .toList();
    }
}
