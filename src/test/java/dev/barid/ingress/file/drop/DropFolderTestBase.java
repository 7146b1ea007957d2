package dev.barid.ingress.file.drop;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** A test of the shared hub's drop folders. */
public abstract class DropFolderTestBase extends HubTest {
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

    /** Lets time pass until the file's result is in that outcome's folder. Returns its path without the suffix. */
    protected Path await(String name, String outcome) {
        Path file = root.resolve(name);
        Path moved = file.resolveSibling(outcome).resolve(file.getFileName());
        // The scanner sees the file now, and so need not poll twice.
        Stream.of(DroppedFile.Kind.values()).forEach(hub.bean(DropScanner.class)::settledFiles);
        hub.clock.advance(Duration.ofSeconds(10));
        eventually(() -> {
            hub.clock.advance(Duration.ofSeconds(1));
            for (DroppedFile.Kind kind : DroppedFile.Kind.values()) {
                hub.runNow("drop." + EnumNames.of(kind));
            }
            assertThat(file).doesNotExist();
            assertThat(Path.of(moved + ".result.json")).exists();
            assertThat(file.resolveSibling(".work")).isDirectoryNotContaining(Files::isDirectory);
        });
        return moved;
    }

    @CanIgnoreReturnValue
    protected Path drop(String name, String content, String outcome) throws IOException {
        write(name, content);
        return await(name, outcome);
    }

    protected static JsonNode resultOf(Path file) throws IOException {
        return Json.MAPPER.readTree(Files.readString(Path.of(file + ".result.json")));
    }

    protected Sent sentBy(Path file) throws IOException {
        return new Sent(
                hub.as(root.relativize(file).getName(0).toString()),
                resultOf(file).path("notification_id").asString());
    }

    protected static List<String> reportOf(Path file) throws IOException {
        return Files.readAllLines(Path.of(file + ".report.csv")).stream()
                .skip(1)
                .toList();
    }
}
