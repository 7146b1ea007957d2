package dev.barid.jms;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Roles;
import dev.barid.platform.route.TemplatedRoute;
import dev.barid.platform.route.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Each tenant's routes, from the templates in {@code routes/jms.yaml}, so that none waits for another's thread. */
@Component
class JmsRoutes implements Wiring {
    private final Catalog catalog;
    private final Roles roles;

    JmsRoutes(Catalog catalog, Roles roles) {
        this.roles = roles;
        this.catalog = catalog;
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        var routes = new ArrayList<TemplatedRoute>();
        for (String tenant : catalog.tenants().keySet()) {
            var queues = new TenantQueues(tenant);
            routes.add(intake(JmsShipments.KIND, tenant, queues.intake(JmsShipments.KIND)));
            routes.add(intake(JmsNotifications.KIND, tenant, queues.intake(JmsNotifications.KIND)));
            for (TrafficClass canWait : TenantQueues.CAN_WAIT) {
                routes.add(intake(JmsNotifications.KIND, tenant, queues.sorted(canWait)));
            }
        }
        return roles.api() ? routes : List.of();
    }

    private static TemplatedRoute intake(String kind, String tenant, String queue) {
        return TemplatedRoute.of(
                        "jms-intake",
                        queue.replaceFirst("^barid", "jms"),
                        Map.of("tenant", tenant, "kind", kind, "queue", queue))
                .with(() -> Map.of("jmsNoHeaders", new NoHeaders()));
    }

    private static final class NoHeaders implements HeaderFilterStrategy {
        @Override
        public boolean applyFilterToCamelHeaders(String name, @Nullable Object value, Exchange exchange) {
            return true;
        }

        @Override
        public boolean applyFilterToExternalHeaders(String name, @Nullable Object value, Exchange exchange) {
            return true;
        }
    }
}
