package dev.barid.app.reload;

import dev.barid.app.settings.SettingsFile;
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

/** The settings and files that are read only at the start, so that a reload can warn when one has changed. */
final class StartupOnlySettings {
    private final Home home;
    private final Map<String, Object> atStart;

    /** The home must have been validated. */
    StartupOnlySettings(Home home) {
        this.home = home;
        this.atStart = read(home);
    }

    List<String> warnings() {
        return ConfigurationDiff.keysThatDiffer(atStart, read(home)).stream()
                .map(name -> name + " has changed, which takes effect at the next start")
                .toList();
    }

    private static Map<String, Object> read(Home home) {
        var byName = new HashMap<String, Object>();
        Path routes = home.root().resolve("routes");
        var files = new ArrayList<>(
                new ConfigFiles(home, Map.of()).yamlFilesDirectlyIn(routes).values());
        files.add(home.brokerConfig());
        try {
            for (Path file : files.stream().filter(Files::exists).toList()) {
                byName.put(home.nameOf(file), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
            SettingsFile.writtenIn(home).forEach((key, value) -> {
                if (!key.startsWith("barid.operators")) {
                    byName.put(home.nameOf(home.settingsFile()) + ": " + key, value.toString());
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return byName;
    }
}
