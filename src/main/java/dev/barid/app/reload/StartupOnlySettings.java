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
record StartupOnlySettings(Map<String, Object> byName) {

    private static final String OPERATORS = "barid.operators";

    /** The home must have been validated. */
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
            SettingsFile.writtenIn(home).forEach((key, value) -> {
                if (!key.startsWith(OPERATORS)) {
                    byName.put(home.nameOf(home.settingsFile()) + ": " + key, value.toString());
                }
            });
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

    /** Leaves out the values, which may be secrets. */
    @Override
    public String toString() {
        return "StartupOnlySettings";
    }
}
