package dev.barid.imports.drop;

import dev.barid.platform.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deletes what lies in {@code done/} and {@code failed/}, for tenants and types that have left the catalog too. */
@Component
public class OldDrops {

    private final DropSettings settings;

    OldDrops(DropSettings settings) {
        this.settings = settings;
    }

    public void removeReadBefore(Instant time) {
        try {
            for (Path tenant : DropFolder.entriesOf(settings.folder())) {
                for (Path folder : outcomeFoldersOf(tenant)) {
                    removeFrom(folder, time);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> outcomeFoldersOf(Path tenant) throws IOException {
        Path notifications = tenant.resolve(Names.of(Drop.Kind.NOTIFICATIONS));
        return Stream.concat(
                        // Nothing that is dropped beside the types is ever done, so a folder of that name is a type's.
                        Stream.of(notifications.resolve(DropFolder.FAILED)),
                        Stream.concat(
                                        Stream.of(Drop.Kind.values())
                                                .filter(kind -> !kind.sends())
                                                .map(Names::of)
                                                .map(tenant::resolve),
                                        DropFolder.entriesOf(notifications).stream()
                                                .filter(OldDrops::isFolder))
                                .flatMap(folder -> Stream.of(DropFolder.DONE, DropFolder.FAILED)
                                        .map(folder::resolve)))
                .filter(OldDrops::isFolder)
                .toList();
    }

    /** A link could lead anywhere. */
    private static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** A file goes before its result, whose name sorts after it, as it takes its age from there. */
    private static void removeFrom(Path folder, Instant time) throws IOException {
        for (Path file : DropFolder.entriesOf(folder).stream().sorted().toList()) {
            try {
                if (!isFolder(file)
                        && Files.getLastModifiedTime(resultOf(file), LinkOption.NOFOLLOW_LINKS)
                                .toInstant()
                                .isBefore(time)) {
                    Files.delete(file);
                }
            } catch (NoSuchFileException deletedByAnotherNode) {
                // Which is what was wanted.
            }
        }
    }

    /** Or the file itself, if it has none. */
    private static Path resultOf(Path file) {
        String name = DropFolder.nameOf(file);
        return Stream.of(name, name.replaceFirst(Pattern.quote(DropFolder.REPORT) + "$", ""))
                .map(dropped -> file.resolveSibling(dropped + DropFolder.RESULT))
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
    }
}
