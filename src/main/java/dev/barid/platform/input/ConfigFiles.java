package dev.barid.platform.input;

import static java.util.Objects.requireNonNullElse;

import dev.barid.platform.Disk;
import dev.barid.platform.Home;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

/** Reads the files of a home and collects every fault with its file and key. */
public final class ConfigFiles {
    /** {@code ${{amount}}} does not match: that is a currency sign before a template's placeholder. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)(?::([^}]*))?}");

    private static final String QUOTE_BRACES = "a value that starts with {{ needs quotes";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Home home;
    private final Map<String, String> environment;
    private final Map<String, Fault> faults = new LinkedHashMap<>();

    public ConfigFiles(Home home, Map<String, String> environment) {
        this.home = home;
        this.environment = environment;
    }

    public Home home() {
        return home;
    }

    /** Lines of the form {@code file: key: reason}. */
    public List<String> faults() {
        return faults.values().stream().map(Fault::toString).toList();
    }

    /** Each with {@code file: key} as its field. */
    public List<Fault> placedFaults() {
        return List.copyOf(faults.values());
    }

    /** Keeps a key's first fault, which causes any others. */
    public void fault(Path file, Fault fault) {
        boolean ofWholeFile = fault.field().isEmpty();
        var placed = new Fault(home.nameOf(file) + (ofWholeFile ? "" : ": " + fault.field()), fault.reason());
        faults.putIfAbsent(ofWholeFile ? placed.toString() : placed.field(), placed);
    }

    /** The YAML files of a folder, by their names less the ending. */
    public SortedMap<String, Path> yamlFilesIn(Path folder) {
        var files = new TreeMap<String, Path>();
        if (Files.isDirectory(folder)) {
            try (var listing = Files.newDirectoryStream(folder, "[!.]*.{yaml,yml}")) {
                for (Path file : listing) {
                    add(files, file);
                }
            } catch (IOException e) {
                fault(folder, new Fault("", "cannot be read: " + Disk.inWords(e)));
            }
        }
        return files;
    }

    private void add(Map<String, Path> files, Path file) {
        try {
            String name = Values.name(
                    StringUtils.stripFilenameExtension(file.getFileName().toString()));
            if (files.put(name, file) != null) {
                fault(file, new Fault("", "exists as both .yaml and .yml"));
            }
        } catch (BadValue e) {
            fault(file, new Fault("", "the file's name " + e.reason()));
        }
    }

    /** Empty if the file cannot be read at all, which is reported. */
    public Optional<Field> yaml(Path file) {
        return documentsIn(file).map(documents -> {
            if (documents.size() > 1) {
                fault(file, new Fault("", "must hold one YAML document"));
            }
            JsonNode tree = documents.isEmpty() ? NODES.objectNode() : convert(file, "", documents.get(0));
            return Field.root(tree.isNull() ? NODES.objectNode() : tree, fault -> fault(file, fault));
        });
    }

    public boolean isWellFormed(Path file) {
        return documentsIn(file).isPresent();
    }

    private Optional<List<Node>> documentsIn(Path file) {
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
            fault(file, new Fault("", "is missing"));
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the line, which may hold a password.
            String line = e.getProblemMark()
                    .map(mark -> "line " + (mark.getLine() + 1))
                    .orElse("");
            boolean braces = e.getProblemMark()
                    .filter(mark -> mark.createSnippet().contains("{{"))
                    .isPresent();
            fault(file, new Fault(line, "is not valid YAML: " + e.getProblem() + (braces ? "; " + QUOTE_BRACES : "")));
        } catch (IOException | YamlEngineException e) {
            fault(
                    file,
                    new Fault(
                            "",
                            e.getCause() instanceof CharacterCodingException
                                    ? "must be saved as UTF-8"
                                    : "cannot be read: "
                                            + (e instanceof IOException disk ? Disk.inWords(disk) : e.getMessage())));
        }
        return Optional.empty();
    }

    /** Scalars stay as typed, so that an unquoted +15005550006 or 007 loses nothing. */
    private JsonNode convert(Path file, String path, Node node) {
        if (node.isRecursive()) {
            fault(file, new Fault(path, "contains itself"));
            return NODES.nullNode();
        }
        if (node instanceof MappingNode mapping) {
            ObjectNode object = NODES.objectNode();
            for (NodeTuple entry : mapping.getValue()) {
                if (!(entry.getKeyNode() instanceof ScalarNode scalar)) {
                    fault(file, new Fault(path, QUOTE_BRACES));
                    return NODES.nullNode();
                }
                String key = scalar.getValue();
                String childPath = path.isEmpty() ? key : path + "." + key;
                if (object.replace(key, convert(file, childPath, entry.getValueNode())) != null) {
                    fault(file, new Fault(childPath, "is given twice"));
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
        return node.getTag().equals(Tag.BOOL)
                ? NODES.booleanNode(Boolean.parseBoolean(text))
                : NODES.stringNode(withEnvironment(file, path, text));
    }

    private String withEnvironment(Path file, String path, String text) {
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String value = environment.getOrDefault(variable.group(1), variable.group(2));
            if (value == null) {
                fault(file, new Fault(path, "needs the environment variable " + variable.group(1)));
            }
            return Matcher.quoteReplacement(requireNonNullElse(value, variable.group()));
        });
    }
}
