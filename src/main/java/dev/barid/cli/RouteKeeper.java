package dev.barid.cli;

import static java.util.Objects.requireNonNull;

import dev.barid.platform.route.TemplatedRoute;
import dev.barid.platform.route.Wiring;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.stereotype.Component;

/** Keeps Camel's routes as the wirings want them. One that is wanted as it is stays untouched, running or stopped. */
@Component
class RouteKeeper implements CamelContextConfiguration {

    private static final Duration TO_STOP = Duration.ofSeconds(10);

    private final Map<String, TemplatedRoute> made = new HashMap<>();
    private final List<Wiring> wirings;

    RouteKeeper(List<Wiring> wirings) {
        this.wirings = wirings;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        align(camel);
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}

    synchronized void align(CamelContext camel) {
        Map<String, TemplatedRoute> wanted = wanted(camel);
        // First, as work may already be on its way to a new route, and an old one can take seconds to stop.
        wanted.values().stream().filter(route -> !made.containsKey(route.id())).forEach(route -> add(camel, route));
        for (TemplatedRoute route : List.copyOf(made.values())) {
            TemplatedRoute successor = wanted.get(route.id());
            if (successor == null && !route.lingers()) {
                remove(camel, route.id());
            } else if (successor != null && !Objects.equals(route.madeFor(), successor.madeFor())) {
                remove(camel, route.id());
                add(camel, successor);
            }
        }
    }

    synchronized void removeLingering(CamelContext camel) {
        Set<String> wanted = wanted(camel).keySet();
        List.copyOf(made.keySet()).stream().filter(id -> !wanted.contains(id)).forEach(id -> remove(camel, id));
    }

    private Map<String, TemplatedRoute> wanted(CamelContext camel) {
        var wanted = new LinkedHashMap<String, TemplatedRoute>();
        wirings.forEach(wiring -> wiring.routes(camel).forEach(route -> wanted.put(route.id(), route)));
        return wanted;
    }

    private void add(CamelContext camel, TemplatedRoute route) {
        route.beans().get().forEach(camel.getRegistry()::bind);
        TemplatedRouteBuilder.builder(camel, route.template())
                .routeId(route.id())
                .prefixId(route.id() + ":")
                .parameters(route.parameters())
                .add();
        made.put(route.id(), route);
    }

    private void remove(CamelContext camel, String id) {
        try {
            Endpoint from = requireNonNull(camel.getRoute(id)).getEndpoint();
            camel.getRouteController().stopRoute(id, TO_STOP.toSeconds(), TimeUnit.SECONDS);
            camel.removeRoute(id);
            // Camel would keep one that a route names by reference, and hand it to the route's successor.
            camel.removeEndpoint(from);
            made.remove(id);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeCamelException(e);
        }
    }
}
