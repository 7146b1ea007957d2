package dev.barid.app.ownroutes;

import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads YAML nodes, which unlike Camel's model know their lines. A node of the wrong shape reads as empty. */
final class YamlNodes {
    private YamlNodes() {}

    static List<Node> items(Node node) {
        return node instanceof SequenceNode list ? list.getValue() : List.of();
    }

    static List<NodeTuple> entries(Node node) {
        return node instanceof MappingNode map ? map.getValue() : List.of();
    }

    static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    static String key(NodeTuple entry) {
        return text(entry.getKeyNode());
    }

    static Optional<Node> at(Node node, String key) {
        return entries(node).stream()
                .filter(entry -> key(entry).equals(key))
                .map(NodeTuple::getValueNode)
                .findFirst();
    }

    /** The routes, templates, beans and so on of a file. */
    static List<NodeTuple> definitions(Node file) {
        return items(file).stream().flatMap(item -> entries(item).stream()).toList();
    }

    static String line(Node node) {
        return node.getStartMark().map(mark -> "line " + (mark.getLine() + 1)).orElse("");
    }
}
