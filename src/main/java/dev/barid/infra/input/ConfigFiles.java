package dev.barid.infra.input;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads a home's configuration files, and collects every fault with its file and key. */
public final class ConfigFiles {
    /** {@code ${{amount}}} does not match: that is a currency sign before a template's placeholder. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)(?::([^}]*))?}");

    private static final Pattern VISIBLE_YAML = Pattern.compile("(?is)(?!(.*[/\\\\])?\\.).+\\.ya?ml");

    private static final String QUOTE_BRACES = "a value that starts with {{ needs quotes";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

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

    /** Returns the faults, each with {@code file: key} as its field. */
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

    /**
     * Returns a digest of the files read in {@code catalog/} and {@code providers/}, by which nodes compare their
     * homes.
     */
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
        return Stream.of(home.catalog(), home.providers()).flatMap(folder -> list(folder, Integer.MAX_VALUE).stream());
    }

    /** Reads a text file that a setting names. */
    public String text(Path file) throws IOException {
        used.add(targetOf(file));
        return Files.readString(file).replaceFirst("^\uFEFF", "");
    }

    private Stream<Path> yamlFiles(Path folder, int depth) {
        return list(folder, depth).stream()
                .filter(file ->
                        VISIBLE_YAML.matcher(folder.relativize(file).toString()).matches());
    }

    private SortedSet<Path> list(Path folder, int depth) {
        return ConfigFolder.filesIn(folder, depth, this::unreadable);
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
        return documentsIn(file).map(documents -> {
            if (documents.size() > 1) {
                reject(file, new Fault("", "must hold one YAML document"));
            }
            JsonNode tree = documents.isEmpty() ? NODES.objectNode() : convert(file, "", documents.get(0));
            return Field.root(tree.isNull() ? NODES.objectNode() : tree, fault -> reject(file, fault));
        });
    }

    public boolean isWellFormed(Path file) {
        return documentsIn(file).isPresent();
    }

    private Optional<List<Node>> documentsIn(Path file) {
        used.add(targetOf(file));
        try (InputStream in = Files.newInputStream(file)) {
            var documents = new ArrayList<Node>();
            new Compose(LoadSettings.builder()
                            .setSchema(new CoreSchema())
                            .setAllowNonScalarKeys(true)
                            .build())
                    .composeAllFromInputStream(in)
                    .forEach(documents::add);
            return Optional.of(documents);
        } catch (NoSuchFileException e) {
            reject(file, new Fault("", "is missing"));
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the line, which may hold a password.
            String line = e.getProblemMark()
                    .map(mark -> "line " + (mark.getLine() + 1))
                    .orElse("");
            boolean braces = e.getProblemMark()
                    .filter(mark -> mark.createSnippet().contains("{{"))
                    .isPresent();
            reject(file, new Fault(line, "is not valid YAML: " + e.getProblem() + (braces ? "; " + QUOTE_BRACES : "")));
        } catch (IOException | YamlEngineException e) {
            reject(
                    file,
                    new Fault(
                            "",
                            e.getCause() instanceof CharacterCodingException
                                    ? "must be saved as UTF-8"
                                    : "cannot be read: "
                                            + (e instanceof IOException disk ? Disk.describe(disk) : e.getMessage())));
        }
        return Optional.empty();
    }

    /** Scalars stay as typed, so that an unquoted +15005550006 or 007 loses nothing. */
    private JsonNode convert(Path file, String path, Node node) {
        if (node.isRecursive()) {
            reject(file, new Fault(path, "contains itself"));
            return NODES.nullNode();
        }
        if (node instanceof MappingNode mapping) {
            ObjectNode object = NODES.objectNode();
            for (NodeTuple entry : mapping.getValue()) {
                if (!(entry.getKeyNode() instanceof ScalarNode scalar)) {
                    reject(file, new Fault(path, QUOTE_BRACES));
                    return NODES.nullNode();
                }
                String key = scalar.getValue();
                String childPath = path.isEmpty() ? key : path + "." + key;
                if (object.replace(key, convert(file, childPath, entry.getValueNode())) != null) {
                    reject(file, new Fault(childPath, "is given twice"));
                }
            }
            return object;
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = NODES.arrayNode();
            sequence.getValue().forEach(item -> array.add(convert(file, path + "[" + array.size() + "]", item)));
            return array;
        }
        String text = ((ScalarNode) node).getValue();
        if (node.getTag().equals(Tag.NULL)) {
            return NODES.nullNode();
        }
        if (node.getTag().equals(Tag.BOOL)) {
            return NODES.booleanNode(Boolean.parseBoolean(text));
        }
        String value = withEnvironment(file, path, text);
        // A file that a key such as key_file names counts as used, as it may be in providers/.
        if (path.endsWith("_file") && new File(value).isFile()) {
            used.add(targetOf(Path.of(value)));
        }
        return NODES.stringNode(value);
    }

    private String withEnvironment(Path file, String path, String text) {
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String value = environment.getOrDefault(variable.group(1), variable.group(2));
            if (value == null) {
                reject(file, new Fault(path, "needs the environment variable " + variable.group(1)));
            }
            return Matcher.quoteReplacement(requireNonNullElse(value, variable.group()));
        });
    }
}
