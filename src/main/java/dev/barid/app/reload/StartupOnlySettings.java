package dev.barid.app.reload;

import dev.barid.infra.Home;
import dev.barid.infra.input.ConfigFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;

/** The part of a home that is read only at the start. */
record StartupOnlySettings(Map<String, Object> byName) {

    private static final String OPERATORS = "barid.operators";

    /** Of a home that has been found sound. */
    static StartupOnlySettings of(Home home) {
        var byName = new HashMap<String, Object>();
        var files = new ArrayList<>(new ConfigFiles(home, Map.of())
                .yamlFilesDirectlyIn(home.root().resolve("routes"))
                .values());
        files.add(home.brokerConfig());
        try {
            for (Path file : files.stream().filter(Files::exists).toList()) {
                byName.put(home.nameOf(file), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
            for (PropertySource<?> document :
                    new YamlPropertySourceLoader().load("home", new FileSystemResource(home.settingsFile()))) {
                Stream.of(((EnumerablePropertySource<?>) document).getPropertyNames())
                        .filter(key -> !key.startsWith(OPERATORS))
                        .forEach(key -> byName.put(
                                home.nameOf(home.settingsFile()) + ": " + key,
                                String.valueOf(document.getProperty(key))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new StartupOnlySettings(byName);
    }

    List<String> warningsAbout(StartupOnlySettings edited) {
        return ConfigurationDiff.keysThatDiffer(byName, edited.byName).stream()
                .map(name -> name + " has changed, which takes effect at the next start")
                .toList();
    }

    @Override
    public String toString() {
        return "FixedSettings";
    }
}
