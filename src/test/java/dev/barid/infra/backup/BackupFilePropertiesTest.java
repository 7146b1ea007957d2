package dev.barid.infra.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.StartupException;
import dev.barid.testing.Mutations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class BackupFilePropertiesTest {
    private static final BackupManifest MANIFEST = new BackupManifest(
            BackupManifest.FORMAT,
            Instant.EPOCH,
            "7",
            "key",
            List.of(new BackupManifest.Table("consent", List.of("id", "topic"), null, 1)),
            Map.of("numbers", 3L));
    private static final String ROWS = "1\toffers\n";

    private static byte[] backup(String manifest) throws IOException {
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file)) {
            for (var part : List.of(Map.entry("tables/consent.tsv", ROWS), Map.entry(BackupManifest.ENTRY, manifest))) {
                var entry = new ZipEntry(part.getKey());
                entry.setTimeLocal(LocalDateTime.of(2027, 3, 14, 9, 0));
                zip.putNextEntry(entry);
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file.toByteArray();
    }

    /** Returns empty if the backup is refused. */
    private static Optional<BackupManifest> verified(byte[] content) throws IOException {
        Path file = Files.write(Files.createTempFile("backup", ".zip"), content);
        try (BackupFile backup = BackupFile.open(file)) {
            backup.verify();
            for (BackupManifest.Table table : backup.manifest().tables()) {
                assertThat(backup.rowsOf(table)).hasBinaryContent(ROWS.getBytes(UTF_8));
            }
            return Optional.of(backup.manifest());
        } catch (StartupException refused) {
            return Optional.empty();
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 200, seed = "1")
    void aDamagedBackupIsRefusedUnlessAllThatItHoldsIsWhole(@ForAll Random random) throws IOException {
        byte[] whole = backup(Json.text(MANIFEST));

        Optional<BackupManifest> read = verified(Mutations.ofBytes(random, whole));

        Statistics.collect(read.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 5 && share < 60));
        assertThat(read).isIn(Optional.empty(), Optional.of(MANIFEST));
    }

    @Property(tries = 150, seed = "2")
    void aManifestThatWasEditedIsRefusedOrStillHasEveryField(@ForAll Random random) throws IOException {
        Optional<BackupManifest> read = verified(backup(Mutations.of(random, Json.text(MANIFEST))));

        Statistics.collect(read.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 2 && share < 60));
        read.ifPresent(manifest -> assertThat(manifest).hasNoNullFieldsOrProperties());
    }

    @Test
    void aWholeBackupIsRead() throws IOException {
        assertThat(verified(backup(Json.text(MANIFEST)))).contains(MANIFEST);
    }
}
