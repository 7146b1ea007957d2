package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.ManagementAgent;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/**
 * The allow-list: an MBean server of its own, with a stand-in for the Camel context and for each route. What is not
 * named here does not exist for Hawtio, whatever a later Camel adds.
 */
@Component
@Lazy
class Showcase {
    private static final Pattern ATTRIBUTES = Pattern.compile(String.join(
            "|",
            "CamelId|CamelVersion|RouteId|RouteGroup|Description|EndpointUri|State|Uptime|UptimeMillis",
            "(Total|Started)Routes|Exchanges(Total|Completed|Failed|Inflight)|FailuresHandled|Redeliveries",
            "(Min|Mean|Max|Last|Total)ProcessingTime|OldestInflightDuration",
            "(Start|LastExchangeCompleted|LastExchangeFailure|LastExchangeFailureHandled)Timestamp"));

    private final MBeanServer shown = MBeanServerFactory.newMBeanServer();
    private final CamelContext camel;
    private final RouteControl routeControl;
    private Set<String> shownRoutes = Set.of();

    Showcase(CamelContext camel, RouteControl routeControl) {
        this.camel = camel;
        this.routeControl = routeControl;
    }

    static boolean isRoute(ObjectName name) {
        return "routes".equals(name.getKeyProperty("type"));
    }

    /** With the routes as they are now, as a reload adds and removes some. */
    synchronized MBeanServer current() throws JMException {
        ManagementAgent agent = camel.getManagementStrategy().getManagementAgent();
        Set<String> routes = camel.getRoutes().stream().map(Route::getRouteId).collect(toSet());
        if (agent == null || routes.equals(shownRoutes)) {
            return shown;
        }
        MBeanServer camels = requireNonNull(agent.getMBeanServer());
        for (String type : List.of("context", "routes")) {
            var pattern =
                    new ObjectName("org.apache.camel:context=" + camel.getManagementName() + ",type=" + type + ",*");
            Set<ObjectName> there = camels.queryNames(pattern, null);
            for (ObjectName name : shown.queryNames(pattern, null)) {
                if (!there.remove(name)) {
                    shown.unregisterMBean(name);
                }
            }
            for (ObjectName name : there) {
                shown.registerMBean(
                        new StandIn(
                                camels,
                                name,
                                ATTRIBUTES.asMatchPredicate(),
                                Showcase::withoutSecrets,
                                isRoute(name) ? operationsOfRoute(name) : operationsOfContext(camels, name)),
                        name);
            }
        }
        shownRoutes = shown.queryNames(null, null).stream()
                .filter(Showcase::isRoute)
                .map(Showcase::idOf)
                .collect(toSet());
        return shown;
    }

    private static String idOf(ObjectName route) {
        return ObjectName.unquote(requireNonNull(route.getKeyProperty("name")));
    }

    private static @Nullable Object withoutSecrets(String attribute, @Nullable Object value) {
        return attribute.equals("EndpointUri") && value instanceof String uri ? RouteMasking.ofUri(uri) : value;
    }

    private Map<String, StandIn.Operation> operationsOfRoute(ObjectName name) {
        String id = idOf(name);
        return Map.of(
                "start()", arguments -> routeControl.start(id),
                "stop()", arguments -> routeControl.stop(id),
                "isUpdateRouteEnabled()", arguments -> false);
    }

    private Map<String, StandIn.Operation> operationsOfContext(MBeanServer camels, ObjectName name) {
        return Map.of(
                "dumpRoutesAsXml()",
                arguments -> RouteMasking.ofRoutes(
                        (String) camels.invoke(name, "dumpRoutesAsXml", null, null), this::templateParametersOf),
                "dumpRoutesStatsAsXml(boolean,boolean)",
                arguments ->
                        camels.invoke(name, "dumpRoutesStatsAsXml", arguments, new String[] {"boolean", "boolean"}));
    }

    private Map<String, Object> templateParametersOf(String routeId) {
        return Optional.ofNullable(((ModelCamelContext) camel).getRouteDefinition(routeId))
                .map(RouteDefinition::getTemplateParameters)
                .orElse(Map.of());
    }
}
