package dev.barid.app.routes;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.stereotype.Component;

/** Adds and removes routes until Camel has those that the {@link RouteSource}s list. An unchanged route stays running or stopped. */
@Component
public class RouteReconciler implements CamelContextConfiguration {
    private static final int STOP_TIMEOUT_SECONDS = 10;

    private final Map<String, TemplatedRoute> added = new HashMap<>();
    private final List<RouteSource> sources;

    RouteReconciler(List<RouteSource> sources) {
        this.sources = sources;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        reconcile(camel);
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}

    public synchronized void reconcile(CamelContext camel) {
        Map<String, TemplatedRoute> wanted = wanted(camel);
        // New routes go first, as work may already be on its way to them, and an old route can take seconds to stop.
        wanted.values().stream().filter(route -> !added.containsKey(route.id())).forEach(route -> add(camel, route));
        for (TemplatedRoute route : List.copyOf(added.values())) {
            TemplatedRoute successor = wanted.get(route.id());
            if (successor == null) {
                remove(camel, route.id());
            } else if (!Objects.equals(route.madeFor(), successor.madeFor())) {
                remove(camel, route.id());
                add(camel, successor);
            }
        }
    }

    private Map<String, TemplatedRoute> wanted(CamelContext camel) {
        var wanted = new LinkedHashMap<String, TemplatedRoute>();
        sources.forEach(source -> source.routes(camel).forEach(route -> wanted.put(route.id(), route)));
        return wanted;
    }

    private void add(CamelContext camel, TemplatedRoute route) {
        route.beans().get().forEach(camel.getRegistry()::bind);
        TemplatedRouteBuilder.builder(camel, route.template())
                .routeId(route.id())
                .prefixId(route.id() + ":")
                .parameters(route.parameters())
                .add();
        added.put(route.id(), route);
    }

    private void remove(CamelContext camel, String id) {
        try {
            Endpoint from = requireNonNull(camel.getRoute(id)).getEndpoint();
            camel.getRouteController().stopRoute(id, STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            camel.removeRoute(id);
            // Camel would keep an endpoint that the route names by reference, and hand it to the route's successor.
            camel.removeEndpoint(from);
            added.remove(id);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeCamelException(e);
        }
    }
}
