package dev.barid.app.ownroutes;

import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads YAML nodes, which unlike Camel's model know their lines. A node of the wrong shape reads as empty. */
final class YamlNodes {
    private YamlNodes() {}

    static Stream<Node> items(Node node) {
        return node instanceof SequenceNode list ? list.getValue().stream() : Stream.empty();
    }

    static Stream<NodeTuple> entries(Node node) {
        return node instanceof MappingNode map ? map.getValue().stream() : Stream.empty();
    }

    static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    static String key(NodeTuple entry) {
        return text(entry.getKeyNode());
    }

    static Stream<Node> at(Node node, String key) {
        return entries(node)
                .filter(entry -> key(entry).equals(key))
                .map(NodeTuple::getValueNode)
                .limit(1);
    }

    static String line(Node node) {
        return node.getStartMark().map(mark -> "line " + (mark.getLine() + 1)).orElse("");
    }
}
