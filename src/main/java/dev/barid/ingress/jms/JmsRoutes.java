package dev.barid.ingress.jms;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import dev.barid.ratelimit.NodeRoles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.support.DefaultHeaderFilterStrategy;
import org.springframework.stereotype.Component;

/** Makes each tenant's routes from {@code routes/jms.yaml}, so that no tenant waits for another's thread. */
@Component
class JmsRoutes implements RouteSource {
    private final Catalog catalog;
    private final NodeRoles roles;

    JmsRoutes(Catalog catalog, NodeRoles roles) {
        this.roles = roles;
        this.catalog = catalog;
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        var routes = new ArrayList<TemplatedRoute>();
        for (String tenant : catalog.tenants().keySet()) {
            var queues = new TenantQueues(tenant);
            routes.add(intake(TenantQueues.SHIPMENTS, tenant, queues.intake(TenantQueues.SHIPMENTS)));
            routes.add(intake(TenantQueues.NOTIFICATIONS, tenant, queues.intake(TenantQueues.NOTIFICATIONS)));
            for (TrafficClass trafficClass : TenantQueues.DIVERTED_CLASSES) {
                routes.add(intake(TenantQueues.NOTIFICATIONS, tenant, queues.diverted(trafficClass)));
            }
        }
        return roles.api() ? routes : List.of();
    }

    private static TemplatedRoute intake(String kind, String tenant, String queue) {
        return TemplatedRoute.of(
                        "jms-intake",
                        queue.replaceFirst("^barid", "jms"),
                        Map.of("tenant", tenant, "kind", kind, "queue", queue))
                .withBeans(() -> Map.of("jmsNoHeaders", noHeaders()));
    }

    private static HeaderFilterStrategy noHeaders() {
        var filter = new DefaultHeaderFilterStrategy();
        filter.setInFilterPattern("(?s).*");
        filter.setOutFilterPattern("(?s).*");
        return filter;
    }
}
