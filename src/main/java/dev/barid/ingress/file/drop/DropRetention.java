package dev.barid.ingress.file.drop;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Catalog;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.LockFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/** Deletes what lies in {@code done/} and {@code failed/}, for tenants and types that have left the catalog too. */
@Component
public class DropRetention {

    private final DropSettings settings;

    private final Catalog catalog;
    private final RefusedFileStore refused;

    private interface Visitor {
        void visit(String tenant, Path outcomeFolder) throws IOException;
    }

    DropRetention(DropSettings settings, Catalog catalog, RefusedFileStore refused) {
        this.settings = settings;
        this.catalog = catalog;
        this.refused = refused;
    }

    public void deleteReadBefore(Instant time) {
        forEachFolder((tenant, folder) -> deleteFrom(folder, time));
    }

    /**
     * Deletes each dropped file that lies beside the reports, as in a home of the first release. An encrypted copy is
     * kept where an import would keep one.
     */
    public void deleteStrayFiles() {
        forEachFolder((tenant, outcome) -> {
            if (!strayFilesIn(outcome).isEmpty()) {
                var folder = new DropFolder(requireNonNull(outcome.getParent()));
                Optional<LockFile> lock = folder.lock();
                if (lock.isPresent()) {
                    try (LockFile held = lock.get()) {
                        for (Path file : strayFilesIn(outcome)) {
                            saveIfNeededAndDelete(tenant, folder, file);
                        }
                    }
                }
            }
        });
    }

    private static List<Path> strayFilesIn(Path folder) throws IOException {
        Set<Path> entries = Set.copyOf(DropFolder.entriesOf(folder));
        return entries.stream()
                .filter(file -> entries.contains(ownResultOf(file))
                        || Stream.of(DropFolder.REPORT, DropFolder.RESULT).noneMatch(DropFolder.nameOf(file)::endsWith))
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(file))
                .toList();
    }

    private void saveIfNeededAndDelete(String tenant, DropFolder folder, Path file) throws IOException {
        DroppedFile.Kind kind = EnumNames.parse(
                DroppedFile.Kind.class,
                settings.folder().resolve(tenant).relativize(file).getName(0).toString());
        Instant readAt = Files.getLastModifiedTime(resultOf(file)).toInstant();
        DropResult result = readResult(ownResultOf(file));
        if (result.needsCopy(folder.holdsSecrets(kind, catalog))) {
            result.withCopy(refused.save(tenant, kind, file, readAt)).writeTo(ownResultOf(file), readAt);
        }
        Files.delete(file);
    }

    private static DropResult readResult(Path file) {
        try {
            return Json.MAPPER.readValue(file, DropResult.class);
        } catch (JacksonException missingOrDamaged) {
            return DropResult.failed(null, "The file was found here without a result.");
        }
    }

    private static Path ownResultOf(Path file) {
        return file.resolveSibling(DropFolder.nameOf(file) + DropFolder.RESULT);
    }

    private void forEachFolder(Visitor visitor) {
        try {
            for (Path tenant : DropFolder.entriesOf(settings.folder())) {
                for (Path folder : outcomeFoldersOf(tenant)) {
                    visitor.visit(DropFolder.nameOf(tenant), folder);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> outcomeFoldersOf(Path tenant) throws IOException {
        Path notifications = tenant.resolve(EnumNames.of(DroppedFile.Kind.NOTIFICATIONS));
        return Stream.concat(
                        // A file directly in notifications/ always fails, so a done/ there is a type's folder.
                        Stream.of(notifications.resolve(DropFolder.FAILED)),
                        Stream.concat(
                                        Stream.of(DroppedFile.Kind.values())
                                                .filter(kind -> !kind.sends())
                                                .map(EnumNames::of)
                                                .map(tenant::resolve),
                                        DropFolder.entriesOf(notifications).stream()
                                                .filter(DropRetention::isFolder))
                                .flatMap(folder -> Stream.of(DropFolder.DONE, DropFolder.FAILED)
                                        .map(folder::resolve)))
                .filter(DropRetention::isFolder)
                .toList();
    }

    /** Does not follow links, which could lead anywhere. */
    private static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Sorting deletes a file before its result, from which the file takes its age. */
    private static void deleteFrom(Path folder, Instant time) throws IOException {
        for (Path file : DropFolder.entriesOf(folder).stream().sorted().toList()) {
            try {
                if (!isFolder(file)
                        && Files.getLastModifiedTime(resultOf(file), LinkOption.NOFOLLOW_LINKS)
                                .toInstant()
                                .isBefore(time)) {
                    Files.delete(file);
                }
            } catch (NoSuchFileException deletedByAnotherNode) {
                // The file is gone either way.
            }
        }
    }

    /** Returns the result that belongs to a file or a report, or the file itself if it has none. */
    private static Path resultOf(Path file) {
        String name = DropFolder.nameOf(file);
        return Stream.of(name, name.replaceFirst(Pattern.quote(DropFolder.REPORT) + "$", ""))
                .map(dropped -> file.resolveSibling(dropped + DropFolder.RESULT))
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
    }
}
