package dev.barid.infra.input;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.util.StringUtils;

/** Reads a home's configuration files, and collects every fault with its file and key. */
public final class ConfigFiles {
    private static final Predicate<String> VISIBLE_YAML =
            Pattern.compile("(?is)(?!(.*[/\\\\])?\\.).+\\.ya?ml").asMatchPredicate();

    private final Home home;
    private final Map<String, String> environment;
    private final Map<String, Fault> faults = new LinkedHashMap<>();
    private final Set<Path> used = new HashSet<>();

    public ConfigFiles(Home home, Map<String, String> environment) {
        this.home = home;
        this.environment = environment;
    }

    public Home home() {
        return home;
    }

    /** Returns lines of the form {@code file: key: reason}. */
    public List<String> faults() {
        return faults.values().stream().map(Fault::toString).toList();
    }

    public List<Fault> faultsByKey() {
        return List.copyOf(faults.values());
    }

    /** Keeps only a key's first fault, as any others follow from it. */
    public void reject(Path file, Fault fault) {
        boolean ofWholeFile = fault.field().isEmpty();
        var placed = new Fault(home.nameOf(file) + (ofWholeFile ? "" : ": " + fault.field()), fault.reason());
        faults.putIfAbsent(ofWholeFile ? placed.toString() : placed.field(), placed);
    }

    /** Returns the YAML files of a folder and its subfolders, by name without the extension. */
    public SortedMap<String, Path> yamlFilesIn(Path folder) {
        return byName(yamlFiles(folder, Integer.MAX_VALUE));
    }

    public SortedMap<String, Path> yamlFilesDirectlyIn(Path folder) {
        return byName(yamlFiles(folder, 1));
    }

    /** Finds {@code name.yaml} or {@code name.yml} in any case, preferring lower case. The result may not exist. */
    public Path yamlFile(Path folder, String name) {
        return byName(yamlFiles(folder, 1).filter(file -> nameOf(file).equalsIgnoreCase(name))).values().stream()
                .max(Comparator.naturalOrder())
                .orElse(folder.resolve(name + ".yaml"));
    }

    /** Warnings for the files in {@code catalog/} and {@code providers/} that nothing has read or named so far. */
    public List<String> unusedFiles() {
        return catalogAndProviders()
                .filter(file -> !used.contains(targetOf(file)))
                .map(file -> home.nameOf(file) + " is not read. A type is a .yaml file under catalog/types/, and an"
                        + " account one under providers/; neither may be hidden")
                .toList();
    }

    /** Returns a digest of the catalog and provider files that were read, by which nodes compare their homes. */
    public String digest() {
        MessageDigest digest = DigestUtils.getSha256Digest();
        catalogAndProviders()
                .filter(file -> used.contains(targetOf(file)) && Files.exists(file))
                .forEach(file -> {
                    try {
                        DigestUtils.updateDigest(digest, home.nameOf(file))
                                .update(DigestUtils.sha256(Files.readAllBytes(file)));
                    } catch (IOException e) {
                        unreadable(file, e);
                    }
                });
        return HexFormat.of().formatHex(digest.digest());
    }

    private Stream<Path> catalogAndProviders() {
        return Stream.of(home.catalog(), home.providers()).flatMap(folder -> list(folder, Integer.MAX_VALUE));
    }

    /** Reads a text file that a setting names. */
    public String text(Path file) throws IOException {
        used.add(targetOf(file));
        return Files.readString(file).replaceFirst("^\uFEFF", "");
    }

    private Stream<Path> yamlFiles(Path folder, int depth) {
        return list(folder, depth)
                .filter(file -> VISIBLE_YAML.test(folder.relativize(file).toString()));
    }

    private Stream<Path> list(Path folder, int depth) {
        return ConfigFolder.filesIn(folder, depth, this::unreadable).stream();
    }

    private void unreadable(Path path, IOException failure) {
        String reason = failure instanceof FileSystemLoopException
                ? "links to a folder that holds it"
                : "cannot be read: " + Disk.describe(failure);
        reject(path, new Fault("", reason));
    }

    private SortedMap<String, Path> byName(Stream<Path> found) {
        var files = new TreeMap<String, Path>();
        found.forEach(file -> {
            try {
                Path first = files.putIfAbsent(Parsers.name(nameOf(file)), file);
                if (first != null && !targetOf(first).equals(targetOf(file))) {
                    reject(file, new Fault("", "has the same name as " + home.nameOf(first)));
                }
            } catch (BadValue e) {
                reject(file, new Fault("", "the file's name " + e.reason()));
            }
        });
        return files;
    }

    private static String nameOf(Path file) {
        return StringUtils.stripFilenameExtension(file.getFileName().toString());
    }

    /** Returns the same path for every link to one file. */
    private static Path targetOf(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException leadsNowhere) {
            return file;
        }
    }

    /** Reports a fault and returns empty if the file cannot be read at all. */
    public Optional<Field> yaml(Path file) {
        return open(file).read();
    }

    public boolean isWellFormed(Path file) {
        return open(file).documents().isPresent();
    }

    private YamlFile open(Path file) {
        used.add(targetOf(file));
        return new YamlFile(file, environment, fault -> reject(file, fault), named -> used.add(targetOf(named)));
    }
}
