package dev.barid.ingress.jms;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import dev.barid.ratelimit.NodeRoles;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.UncategorizedJmsException;
import org.springframework.stereotype.Component;

/** Makes a route from {@code routes/jms.yaml} for each {@link IntakeQueue}, so that no class waits for another's thread. */
@Component
public class JmsRoutes implements RouteSource {
    private final List<IntakeEndpoint> endpoints = new CopyOnWriteArrayList<>();
    private final Catalog catalog;
    private final NodeRoles roles;
    private final ConnectionFactories factories;
    private final TenantBrokerAccess access;
    private final boolean isEmbedded;
    private final ThrottledLog failureLog;

    JmsRoutes(
            Catalog catalog,
            NodeRoles roles,
            ConnectionFactories factories,
            TenantBrokerAccess access,
            @Nullable EmbeddedBroker embedded,
            ThrottledLog failureLog) {
        this.catalog = catalog;
        this.roles = roles;
        this.factories = factories;
        this.access = access;
        this.isEmbedded = embedded != null;
        this.failureLog = failureLog;
        access.onNewIntakeQueue(this::refreshTenants);
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        return roles.api()
                ? Stream.of(IntakeQueue.values())
                        .map(queue -> routeOf(camel, queue))
                        .toList()
                : List.of();
    }

    /** Makes the routes read the queues of the catalog's present tenants. */
    public final void refreshTenants() {
        endpoints.forEach(IntakeEndpoint::refresh);
    }

    private TemplatedRoute routeOf(CamelContext camel, IntakeQueue queue) {
        String id = "jms.in." + queue.suffix;
        return TemplatedRoute.of("jms-intake", id, Map.of("queues", id)).withBeans(() -> {
            var endpoint = new IntakeEndpoint(
                    camel,
                    queue,
                    route -> new Subscriptions(
                            queue,
                            factories.create(),
                            () -> tenantsWith(queue),
                            route,
                            failure -> report(id, failure)));
            endpoints.add(endpoint);
            return Map.of(id, endpoint);
        });
    }

    /** The embedded broker has no queues for a tenant that has never logged in. */
    private Set<String> tenantsWith(IntakeQueue queue) {
        return catalog.tenants().keySet().stream()
                .filter(tenant -> !isEmbedded || access.exists(new TenantQueues(tenant).nameOf(queue)))
                .collect(toSet());
    }

    /** An exception of the JMS client is logged as an outage of the broker, and not as a bug in the hub. */
    private void report(String routeId, Throwable failure) {
        boolean ofBroker = failure instanceof JMSException || failure instanceof ActiveMQException;
        failureLog.report("Route " + routeId, ofBroker ? new UncategorizedJmsException(failure) : failure);
    }
}
