package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.audit.AuditLog;
import dev.barid.monitoring.StoppedRouteStore;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.ServiceStatus;
import org.apache.camel.util.function.ThrowingConsumer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;

/** Stops and starts this node's routes for an admin, with an audit record. Both methods return the route's new status. */
@Component
class RouteControl {
    private final CamelContext camel;
    private final AuditLog auditLog;
    private final StoppedRouteStore stoppedRoutes;
    private final ThrottledLog failureLog;

    RouteControl(CamelContext camel, AuditLog auditLog, StoppedRouteStore stoppedRoutes, ThrottledLog failureLog) {
        this.camel = camel;
        this.auditLog = auditLog;
        this.stoppedRoutes = stoppedRoutes;
        this.failureLog = failureLog;
    }

    /** The name of the operator whose request this thread is answering, if that operator is an admin. */
    static Optional<String> currentAdmin() {
        return Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                .filter(login -> login.getAuthorities().stream()
                        .anyMatch(role -> ("ROLE_" + Operator.Role.ADMIN.name()).equals(role.getAuthority())))
                .map(Authentication::getName);
    }

    String start(String id) {
        return changeStatus(
                requireAdmin(), "start route", id, ServiceStatus.Started, camel.getRouteController()::startRoute);
    }

    String stop(String id) {
        String admin = requireAdmin();
        // A claimed delivery whose call found no route would be left unknown, and would keep its call slot.
        if (requireNonNull(camel.getRoute(id)).getEndpoint().getEndpointUri().startsWith("direct:")) {
            throw new SecurityException(id + " is a step of other routes, whose work would fail without it."
                    + " Stop the route that calls it, or pause the account.");
        }
        return changeStatus(admin, "stop route", id, ServiceStatus.Stopped, camel.getRouteController()::stopRoute);
    }

    private static String requireAdmin() {
        return currentAdmin().orElseThrow(() -> new SecurityException("Only an admin may stop or start a route."));
    }

    private String changeStatus(
            String admin, String action, String id, ServiceStatus wanted, ThrowingConsumer<String, Exception> change) {
        if (camel.getRouteController().getRouteStatus(id) != wanted) {
            try {
                // The record comes first, so that no change is ever made without one.
                auditLog.record(admin, action, id);
                change.accept(id);
                stoppedRoutes.reportOwn();
            } catch (Exception e) {
                // Camel's own message could quote an endpoint.
                failureLog.report("Hawtio's request to " + action + " " + id, e);
                throw new IllegalStateException("The hub failed, and has logged why.");
            }
        }
        return String.valueOf(camel.getRouteController().getRouteStatus(id));
    }
}
