package dev.barid.app.ownroutes;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Route;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.spi.ComponentCustomizer;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The Camel routes in a home's {@code routes/}. */
public record OwnRoutes(Home home, List<RouteFile> routeFiles) {
    /** Reports any faults to {@code files}. */
    public static OwnRoutes read(ConfigFiles files, Map<String, String> variables, Set<String> tenants) {
        Path folder = files.home().root().resolve("routes");
        List<RouteFile> routeFiles = files.yamlFilesDirectlyIn(folder).values().stream()
                .filter(files::isWellFormed)
                .flatMap(path -> parse(path, files).stream())
                .toList();
        if (!routeFiles.isEmpty()) {
            new RouteValidator(routeFiles, files).run(variables, tenants);
        }
        return new OwnRoutes(files.home(), routeFiles);
    }

    private static Optional<RouteFile> parse(Path path, ConfigFiles files) {
        try {
            Optional<RouteFile> file = RouteFile.parse(path, Files.newInputStream(path));
            if (file.stream().allMatch(OwnRoutes::isList)) {
                return file;
            }
            files.reject(path, new Fault("", "must be a list, whose items start as in \"- route:\""));
        } catch (IOException | YamlEngineException e) {
            files.reject(path, new Fault("", "must hold one YAML document, with plain keys"));
        }
        return Optional.empty();
    }

    private static boolean isList(RouteFile file) {
        return file.root() instanceof SequenceNode && file.values().noneMatch(Node::isRecursive);
    }

    /**
     * Starts these routes once the hub's own are running. So all of the hub's route ids are known, a user's error handler
     * or interceptor cannot reach the hub's routes, and the user's routes are the first to stop.
     *
     * @throws StartupException naming each file that failed
     */
    public void startIn(CamelContext camel) {
        var faults = new ArrayList<String>();
        BiConsumer<Path, Fault> report = (file, fault) -> faults.add(home.nameOf(file) + ": " + fault);
        Set<String> builtIn = camel.getRoutes().stream().map(Route::getRouteId).collect(toSet());
        RouteValidator.checkIds(routeFiles, builtIn, report);
        if (faults.isEmpty()) {
            ComponentCustomizer.Policy policy = OwnRoutes::takesHubSettings;
            camel.getRegistry().bind("onlyTheHubsJms", ComponentCustomizer.Policy.class, policy);
            RouteLoader.addAll(routeFiles, camel, true, report);
        }
        if (!faults.isEmpty()) {
            throw new StartupException(String.join("\n", faults));
        }
    }

    /** Spring would give a user's JMS component the lanes' settings too: no persistence, and a minute to live. */
    private static boolean takesHubSettings(String name, Component component) {
        return name.equals("jms") || !(component instanceof JmsComponent);
    }
}
