package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The MBeans, attributes and operations that Hawtio may reach. What is not named here does not exist for Hawtio,
 * whatever a later Camel adds.
 */
@Component
class MBeanAllowList {
    private static final Pattern ATTRIBUTES = Pattern.compile(String.join(
            "|",
            "CamelId|CamelVersion|RouteId|RouteGroup|Description|EndpointUri|State|Uptime|UptimeMillis",
            "(Total|Started)Routes|Exchanges(Total|Completed|Failed|Inflight)|FailuresHandled|Redeliveries",
            "(Min|Mean|Max|Last|Total)ProcessingTime|OldestInflightDuration",
            "(Start|LastExchangeCompleted|LastExchangeFailure|LastExchangeFailureHandled)Timestamp"));

    /** Runs in place of the MBean's own operation. */
    interface Operation {
        Object run(MBeanServer server, Object[] arguments) throws JMException;
    }

    private final CamelContext camel;
    private final RouteControl routeControl;

    MBeanAllowList(CamelContext camel, RouteControl routeControl) {
        this.camel = camel;
        this.routeControl = routeControl;
    }

    static boolean isRoute(ObjectName name) {
        return "routes".equals(name.getKeyProperty("type"));
    }

    /** Only this hub's Camel context and its routes. */
    boolean allows(ObjectName name) {
        return name.getDomain().equals("org.apache.camel")
                && Objects.equals(name.getKeyProperty("context"), camel.getManagementName())
                && (isRoute(name) || "context".equals(name.getKeyProperty("type")));
    }

    boolean allowsAttribute(String attribute) {
        return ATTRIBUTES.matcher(attribute).matches();
    }

    @Nullable
    Object mask(String attribute, @Nullable Object value) {
        return attribute.equals("EndpointUri") && value instanceof String uri ? RouteMasking.maskUri(uri) : value;
    }

    /** The keys are signatures, such as {@code stop()}. */
    Map<String, Operation> operationsOf(ObjectName name) {
        if (isRoute(name)) {
            String id = ObjectName.unquote(requireNonNull(name.getKeyProperty("name")));
            return Map.of(
                    "start()", (server, arguments) -> routeControl.start(id),
                    "stop()", (server, arguments) -> routeControl.stop(id),
                    "isUpdateRouteEnabled()", (server, arguments) -> false);
        }
        return Map.of(
                "dumpRoutesAsXml()",
                (server, arguments) -> RouteMasking.maskRoutes(
                        (String) server.invoke(name, "dumpRoutesAsXml", null, null), this::templateParametersOf),
                "dumpRoutesStatsAsXml(boolean,boolean)",
                (server, arguments) ->
                        server.invoke(name, "dumpRoutesStatsAsXml", arguments, new String[] {"boolean", "boolean"}));
    }

    private Map<String, Object> templateParametersOf(String routeId) {
        return Optional.ofNullable(((ModelCamelContext) camel).getRouteDefinition(routeId))
                .map(RouteDefinition::getTemplateParameters)
                .orElse(Map.of());
    }
}
