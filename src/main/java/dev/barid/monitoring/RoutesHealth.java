package dev.barid.monitoring;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Names this node's routes that do not run. An operator may have stopped them, so the node is only degraded. */
@Component("routesHealthIndicator")
class RoutesHealth implements HealthIndicator {
    private final CamelContext camel;

    RoutesHealth(CamelContext camel) {
        this.camel = camel;
    }

    @Override
    public Health health() {
        List<String> stopped = stopped();
        return (stopped.isEmpty() ? Health.up() : Health.status("DEGRADED"))
                .withDetail("stopped", stopped)
                .build();
    }

    /** Leaves out routes that are configured not to start. */
    List<String> stopped() {
        return camel.getRoutes().stream()
                .filter(route -> !Boolean.FALSE.equals(route.isAutoStartup()))
                .map(Route::getId)
                .filter(id -> camel.getRouteController().getRouteStatus(id) != ServiceStatus.Started)
                .sorted()
                .toList();
    }
}
