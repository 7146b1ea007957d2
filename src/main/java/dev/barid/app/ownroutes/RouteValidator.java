package dev.barid.app.ownroutes;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.ingress.direct.DirectEndpoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.impl.DefaultCamelContext;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Finds the faults in a home's routes that show without starting a route or making a bean. */
record RouteValidator(List<RouteFile> routeFiles, ConfigFiles files) {
    private static final String COMPONENTS = "META-INF/services/org/apache/camel/component/";

    void run(Map<String, String> variables, Set<String> tenants) {
        checkIds(routeFiles, builtInIds(), files::reject);
        checkEndpoints(tenants);
        for (RouteFile file : routeFiles) {
            checkVariables(file, variables);
            for (NodeTuple definition : file.definitions().toList()) {
                if (Set.of("rest", "restConfiguration").contains(YamlNodes.key(definition))) {
                    reject(file, definition.getKeyNode(), "the REST DSL is the hub's own, and cannot be added to");
                }
            }
        }
        // This context is never started, so Camel reads the steps and their options and runs nothing.
        try (var camel = new DefaultCamelContext()) {
            camel.getPropertiesComponent().setIgnoreMissingProperty(true);
            RouteLoader.addAll(routeFiles, camel, false, files::reject);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Camel would silently let a route replace an earlier one with the same id. */
    static void checkIds(List<RouteFile> routeFiles, Set<String> builtIn, BiConsumer<Path, Fault> faults) {
        var own = new HashSet<String>();
        for (RouteFile file : routeFiles) {
            for (Node node : file.ids().toList()) {
                String id = YamlNodes.text(node);
                String reason = builtIn.contains(id)
                        ? "is one of the hub's own; choose another"
                        : id.contains("{") ? "must be written out" : own.add(id) ? "" : "is given twice";
                if (!reason.isEmpty()) {
                    faults.accept(file.path(), new Fault(YamlNodes.line(node), "the id " + id + " " + reason));
                }
            }
        }
    }

    private static Set<String> builtInIds() {
        var ids = new HashSet<String>();
        try {
            for (Resource yaml : new PathMatchingResourcePatternResolver().getResources("classpath*:routes/*.yaml")) {
                RouteFile.parse(Path.of(""), yaml.getInputStream())
                        .ifPresent(file -> file.ids().map(YamlNodes::text).forEach(ids::add));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ids;
    }

    /** A misspelt {@code direct:} name would load, and fail on the first message. */
    private void checkEndpoints(Set<String> tenants) {
        Set<String> beans = routeFiles.stream().flatMap(RouteFile::beanNames).collect(toSet());
        Set<String> intakes = tenants.stream().map(DirectEndpoints::uriOf).collect(toSet());
        Set<String> consumed = routeFiles.stream()
                .flatMap(file -> file.endpoints().stream())
                .filter(endpoint -> endpoint.consumes() && endpoint.scheme().equals("direct"))
                .map(RouteFile.Endpoint::uri)
                .collect(toSet());
        boolean allKnown = consumed.stream().noneMatch(uri -> uri.contains("{"));
        for (RouteFile file : routeFiles) {
            for (RouteFile.Endpoint endpoint : file.endpoints()) {
                String scheme = endpoint.scheme();
                String uri = endpoint.uri();
                Consumer<String> reject = reason -> reject(file, endpoint.node(), reason);
                boolean isRead = consumed.contains(uri) || intakes.contains(uri);
                if (scheme.equals("jms")) {
                    reject.accept("jms: is set up for the hub's lanes, and its messages may be lost; declare a"
                            + " JmsComponent of your own under beans");
                } else if (scheme.equals("rest") && endpoint.consumes()) {
                    reject.accept("rest: is the hub's own; listen with platform-http");
                } else if (scheme.matches("[\\w+-]+")
                        && !beans.contains(scheme)
                        && !new ClassPathResource(COMPONENTS + scheme).exists()) {
                    reject.accept("the jar holds no component " + scheme);
                } else if (endpoint.consumes() && DirectEndpoints.isTheHubs(uri)) {
                    reject.accept(uri + " is the hub's to read; send to it");
                } else if (scheme.equals("direct") && allKnown && !uri.contains("{") && !isRead) {
                    reject.accept(
                            "nothing reads " + uri + "; a tenant's intake is " + DirectEndpoints.uriOf("<tenant>"));
                }
            }
        }
    }

    private void checkVariables(RouteFile file, Map<String, String> variables) {
        for (Node value : file.values().toList()) {
            RouteLoader.VARIABLE
                    .matcher(YamlNodes.text(value))
                    .results()
                    .filter(variable -> variable.group(2) == null && !variables.containsKey(variable.group(1)))
                    .forEach(variable -> reject(file, value, "needs the environment variable " + variable.group(1)));
        }
    }

    private void reject(RouteFile file, Node node, String reason) {
        files.reject(file.path(), new Fault(YamlNodes.line(node), reason));
    }
}
