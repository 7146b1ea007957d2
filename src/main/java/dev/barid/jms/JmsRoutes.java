package dev.barid.jms;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes each tenant's routes from the templates in {@code routes/jms.yaml}, so that none waits for another's thread. */
@Component
class JmsRoutes implements CamelContextConfiguration {
    private final Catalog catalog;

    JmsRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        camel.getRegistry().bind("jmsNoHeaders", new NoHeaders());
        for (String tenant : catalog.tenants().keySet()) {
            var queues = new TenantQueues(tenant);
            add(camel, JmsShipments.KIND, tenant, queues.intake(JmsShipments.KIND));
            add(camel, JmsNotifications.KIND, tenant, queues.intake(JmsNotifications.KIND));
            for (TrafficClass canWait : TenantQueues.CAN_WAIT) {
                add(camel, JmsNotifications.KIND, tenant, queues.sorted(canWait));
            }
        }
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}

    private static void add(CamelContext camel, String kind, String tenant, String queue) {
        String id = queue.replaceFirst("^barid", "jms");
        TemplatedRouteBuilder.builder(camel, "jms-intake")
                .routeId(id)
                .prefixId(id + ":")
                .parameter("tenant", tenant)
                .parameter("kind", kind)
                .parameter("queue", queue)
                .add();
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
