package dev.barid.upgrade;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What one released package wrote, as {@link ReleaseRecorder} left it. These files never change. */
record Release(String name) {
    private static final JsonMapper JSON = new JsonMapper();

    /** An answer of the released hub, which later ones may only add to. */
    record Read(String caller, String path, JsonNode answer) {}

    /**
     * @param values the ids that the hub gave and the links that it sent, by the names that the recorder chose
     * @param unsent each message that had yet to go out, as {@link Providers#sent} lists them
     * @param callbacks how many events the tenant's receiver had yet to take
     */
    record Facts(Instant killedAt, List<Read> reads, Map<String, String> values, List<String> unsent, int callbacks) {}

    Path folder() {
        return Path.of("src/test/resources/upgrade", name);
    }

    /** The whole home, with the files of PostgreSQL and Artemis. */
    Path home() {
        return folder().resolve("home.tar.xz");
    }

    Path backup() {
        return folder().resolve("backup.zip").toAbsolutePath();
    }

    Facts facts() {
        return JSON.readValue(folder().resolve("facts.json"), Facts.class);
    }

    void write(Facts facts) throws IOException {
        JSON.writerWithDefaultPrettyPrinter().writeValue(folder().resolve("facts.json"), facts);
    }
}
