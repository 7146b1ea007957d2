package dev.barid.app.ownroutes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** A parsed YAML file of routes, and the ids, beans and endpoints in it. */
record RouteFile(Path path, Node root) {
    private static final Set<String> URI_KEYS = Set.of("uri", "to", "toD", "wireTap", "deadLetterUri");

    /** Below these, users choose the keys, so a key named "uri" or "to" is no endpoint. */
    private static final Set<String> FREE_FORM_KEYS = Set.of("beans", "parameters", "properties");

    /** @param uri without its options */
    record Endpoint(Node node, String uri, boolean consumes) {
        String scheme() {
            return uri.split(":", 2)[0];
        }
    }

    /** Returns nothing for a file that holds only comments. */
    static Optional<Node> parse(InputStream yaml) throws IOException {
        try (yaml) {
            return new Compose(LoadSettings.builder().build()).composeInputStream(yaml);
        }
    }

    /** The ids of routes, route templates and route configurations. */
    List<Node> ids() {
        return YamlNodes.definitions(root).stream()
                .flatMap(definition -> switch (YamlNodes.key(definition)) {
                    case "route", "routeTemplate", "routeConfiguration" ->
                        YamlNodes.at(definition.getValueNode(), "id").stream();
                    case "templatedRoute" -> YamlNodes.at(definition.getValueNode(), "routeId").stream();
                    case "rest" ->
                        YamlNodes.entries(definition.getValueNode()).stream()
                                .flatMap(verb -> YamlNodes.items(verb.getValueNode()).stream())
                                .flatMap(call -> YamlNodes.at(call, "id").stream());
                    default -> Stream.empty();
                })
                .toList();
    }

    List<String> beanNames() {
        return YamlNodes.definitions(root).stream()
                .filter(definition -> YamlNodes.key(definition).equals("beans"))
                .flatMap(beans -> YamlNodes.items(beans.getValueNode()).stream())
                .flatMap(bean -> YamlNodes.at(bean, "name").stream())
                .map(YamlNodes::text)
                .toList();
    }

    List<Endpoint> endpoints() {
        var endpoints = new ArrayList<Endpoint>();
        collect(root, false, endpoints);
        return endpoints;
    }

    private static void collect(Node node, boolean consumes, List<Endpoint> endpoints) {
        YamlNodes.items(node).forEach(item -> collect(item, false, endpoints));
        for (NodeTuple entry : YamlNodes.entries(node)) {
            String key = YamlNodes.key(entry);
            if (URI_KEYS.contains(key) && entry.getValueNode() instanceof ScalarNode uri) {
                String bare = uri.getValue().split("\\?", 2)[0].replaceFirst("://", ":");
                String name = YamlNodes.at(node, "parameters")
                        .flatMap(parameters -> YamlNodes.at(parameters, "name"))
                        .map(YamlNodes::text)
                        .orElse("");
                endpoints.add(new Endpoint(uri, bare.contains(":") ? bare : bare + ":" + name, consumes));
            } else if (!FREE_FORM_KEYS.contains(key)) {
                collect(entry.getValueNode(), key.equals("from"), endpoints);
            }
        }
    }

    List<Node> values() {
        var values = new ArrayList<Node>();
        collectValues(root, values);
        return values;
    }

    /** A node that contains itself counts as one value, which ends the recursion. */
    private static void collectValues(Node node, List<Node> values) {
        if (node instanceof ScalarNode || node.isRecursive()) {
            values.add(node);
        } else {
            YamlNodes.items(node).forEach(item -> collectValues(item, values));
            YamlNodes.entries(node).forEach(entry -> collectValues(entry.getValueNode(), values));
        }
    }
}
