package dev.barid.app.ownroutes;

import static dev.barid.app.ownroutes.YamlNodes.at;
import static dev.barid.app.ownroutes.YamlNodes.entries;
import static dev.barid.app.ownroutes.YamlNodes.items;
import static dev.barid.app.ownroutes.YamlNodes.key;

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
    static Optional<RouteFile> parse(Path path, InputStream yaml) throws IOException {
        try (yaml) {
            return new Compose(LoadSettings.builder().build())
                    .composeInputStream(yaml)
                    .map(root -> new RouteFile(path, root));
        }
    }

    /** The file's routes, templates, beans and so on. */
    Stream<NodeTuple> definitions() {
        return items(root).flatMap(YamlNodes::entries);
    }

    /** The ids of routes, route templates and route configurations. */
    Stream<Node> ids() {
        return definitions().flatMap(definition -> switch (key(definition)) {
            case "route", "routeTemplate", "routeConfiguration" -> at(definition.getValueNode(), "id");
            case "templatedRoute" -> at(definition.getValueNode(), "routeId");
            case "rest" ->
                entries(definition.getValueNode())
                        .flatMap(verb -> items(verb.getValueNode()))
                        .flatMap(call -> at(call, "id"));
            default -> Stream.empty();
        });
    }

    Stream<String> beanNames() {
        return definitions()
                .filter(definition -> key(definition).equals("beans"))
                .flatMap(beans -> items(beans.getValueNode()))
                .flatMap(bean -> at(bean, "name"))
                .map(YamlNodes::text);
    }

    List<Endpoint> endpoints() {
        var endpoints = new ArrayList<Endpoint>();
        collect(root, false, endpoints);
        return endpoints;
    }

    private static void collect(Node node, boolean consumes, List<Endpoint> endpoints) {
        items(node).forEach(item -> collect(item, false, endpoints));
        for (NodeTuple entry : entries(node).toList()) {
            String key = key(entry);
            if (URI_KEYS.contains(key) && entry.getValueNode() instanceof ScalarNode uri) {
                String bare = uri.getValue().split("\\?", 2)[0].replaceFirst("://", ":");
                String name = at(node, "parameters")
                        .flatMap(parameters -> at(parameters, "name"))
                        .map(YamlNodes::text)
                        .findFirst()
                        .orElse("");
                endpoints.add(new Endpoint(uri, bare.contains(":") ? bare : bare + ":" + name, consumes));
            } else if (!FREE_FORM_KEYS.contains(key)) {
                collect(entry.getValueNode(), key.equals("from"), endpoints);
            }
        }
    }

    Stream<Node> values() {
        return valuesIn(root);
    }

    /** A node that contains itself counts as one value, which ends the recursion. */
    private static Stream<Node> valuesIn(Node node) {
        Stream<Node> children = Stream.concat(items(node), entries(node).map(NodeTuple::getValueNode));
        return node instanceof ScalarNode || node.isRecursive()
                ? Stream.of(node)
                : children.flatMap(RouteFile::valuesIn);
    }
}
