package dev.barid.testing;

import dev.barid.infra.Home;
import dev.barid.infra.input.ConfigFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a home, a file at a time. */
public record TestHome(Home home) {
    public static TestHome in(Path folder) {
        return new TestHome(new Home(folder));
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public TestHome with(String name, String content) {
        try {
            Path file = home.root().resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ConfigFiles files() {
        return new ConfigFiles(home, Map.of());
    }
}
