package dev.barid.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Home;
import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionSettingsTest {

    @TempDir
    Path root;

    private final List<String> faults = new ArrayList<>();

    private RetentionSettings read(Map<String, String> settings) {
        Field fields = Field.root(
                Json.MAPPER.valueToTree(settings), fault -> faults.add(fault.field() + " " + fault.reason()));
        return RetentionSettings.read(fields.at("keep"), fields.at("archive"), new Home(root));
    }

    @Test
    void historyIsKeptForThirtyDaysAndAnArchiveIsRelativeToTheHome() {
        assertThat(read(Map.of())).isEqualTo(new RetentionSettings(Duration.ofDays(30), null));
        assertThat(read(Map.of("keep", "7d", "archive", "old/barid")))
                .isEqualTo(new RetentionSettings(Duration.ofDays(7), root.resolve("old/barid")));
        assertThat(faults).isEmpty();
    }

    @Test
    void aDurationThatIsNotInDaysAndAFolderThatCannotBeMadeAreRefused() throws IOException {
        Files.createFile(root.resolve("file"));

        Stream.of("1m", "0d", "30", "4000d").forEach(keep -> read(Map.of("keep", keep)));
        read(Map.of("archive", "file/old"));

        assertThat(faults)
                .containsExactly(
                        "keep must be a number of days, such as 30d",
                        "keep must be a number of days, such as 30d",
                        "keep must be a number of days, such as 30d",
                        "keep must be at most 3650d",
                        "archive must be a folder that the hub can make or write to");
    }
}
