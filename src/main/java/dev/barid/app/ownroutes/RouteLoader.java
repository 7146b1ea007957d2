package dev.barid.app.ownroutes;

import dev.barid.infra.input.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RouteConfigurationsBuilder;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.util.URISupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.springframework.core.NestedExceptionUtils;

/** Camel's YAML loader, which here also reads {@code ${NAME}} from the environment, as a home's other files do. */
final class RouteLoader extends YamlRoutesBuilderLoader {
    /** A variable's name is in capitals, which tells it apart from the Simple language's {@code ${body}}. */
    static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Z][A-Z0-9_]*)(:[^}]*)?}");

    private final boolean makesBeans;

    private RouteLoader(CamelContext camel, boolean makesBeans) {
        this.makesBeans = makesBeans;
        setCamelContext(camel);
    }

    /**
     * Adds route configurations first, so that a route can use one from any file. A running context starts the routes.
     *
     * @param makesBeans false for a check, which must run none of the user's code
     */
    static void addAll(List<RouteFile> files, CamelContext camel, boolean makesBeans, BiConsumer<Path, Fault> faults) {
        var builders = new LinkedHashMap<Path, RoutesBuilder>();
        for (Path file : files.stream().map(RouteFile::path).toList()) {
            try {
                RoutesBuilder builder = new RouteLoader(camel, makesBeans).load(file);
                camel.addRoutesConfigurations((RouteConfigurationsBuilder) builder);
                builders.put(file, builder);
            } catch (Exception e) {
                faults.accept(file, toFault(e));
            }
        }
        builders.forEach((file, builder) -> {
            try {
                camel.addRoutes(builder);
                camel.addTemplatedRoutes(builder);
            } catch (Exception e) {
                faults.accept(file, toFault(e));
            }
        });
    }

    private RoutesBuilder load(Path file) throws Exception {
        start();
        return loadRoutesBuilder(ResourceHelper.fromBytes(file.getFileName().toString(), Files.readAllBytes(file)));
    }

    @Override
    protected RouteBuilder builder(YamlDeserializationContext context, Node root) {
        context.setCompactNotationWarn(false);
        Node file = withPlaceholders(root);
        if (!makesBeans && file instanceof SequenceNode definitions) {
            definitions
                    .getValue()
                    .removeIf(item -> YamlNodes.at(item, "beans").findAny().isPresent());
        }
        return super.builder(context, file);
    }

    /** Turns variables into Camel's placeholders. Camel fills those late, so their values stay out of its model and errors. */
    private static Node withPlaceholders(Node node) {
        if (node instanceof ScalarNode scalar) {
            return new ScalarNode(
                    scalar.getTag(),
                    true,
                    VARIABLE.matcher(scalar.getValue()).replaceAll("{{$1$2}}"),
                    scalar.getScalarStyle(),
                    scalar.getStartMark(),
                    scalar.getEndMark());
        }
        if (node instanceof SequenceNode list) {
            list.getValue().replaceAll(RouteLoader::withPlaceholders);
        } else if (node instanceof MappingNode map) {
            map.getValue()
                    .replaceAll(entry -> new NodeTuple(entry.getKeyNode(), withPlaceholders(entry.getValueNode())));
        }
        return node;
    }

    /** Uses the root cause. A YAML exception's full message is left out, as it quotes a line that may hold a secret. */
    private static Fault toFault(Exception failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String line = ExceptionUtils.stream(failure)
                .flatMap(each -> each instanceof MarkedYamlEngineException marked
                        ? marked.getProblemMark().stream()
                        : Stream.empty())
                .reduce((outer, inner) -> inner)
                .map(mark -> "line " + (mark.getLine() + 1))
                .orElse("");
        String reason = cause instanceof MarkedYamlEngineException marked
                ? marked.getProblem()
                : cause instanceof ClassNotFoundException || cause.getMessage() == null
                        ? cause.toString()
                        : cause.getMessage();
        return new Fault(line, String.valueOf(URISupport.sanitizeUri(reason)));
    }
}
