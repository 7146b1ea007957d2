package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.audit.AuditLog;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.ServiceStatus;
import org.apache.camel.util.function.ThrowingConsumer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;

/** Stops and starts a route of this node for the admin who asks, and records it. Both return its state afterwards. */
@Component
class RouteControl {
    private final CamelContext camel;
    private final AuditLog actions;
    private final ThrottledLog failureLog;

    RouteControl(CamelContext camel, AuditLog actions, ThrottledLog failureLog) {
        this.camel = camel;
        this.actions = actions;
        this.failureLog = failureLog;
    }

    /** Whose request this thread is answering, if it is an admin's. */
    static Optional<String> admin() {
        return Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                .filter(login -> login.getAuthorities().stream()
                        .anyMatch(role -> ("ROLE_" + Operator.Role.ADMIN.name()).equals(role.getAuthority())))
                .map(Authentication::getName);
    }

    String start(String id) {
        return move(requireAdmin(), "start route", id, ServiceStatus.Started, camel.getRouteController()::startRoute);
    }

    String stop(String id) {
        String admin = requireAdmin();
        // A claimed delivery whose call found no route would be left unknown, and would keep its call slot.
        if (requireNonNull(camel.getRoute(id)).getEndpoint().getEndpointUri().startsWith("direct:")) {
            throw new SecurityException(id + " is a step of other routes, whose work would fail without it."
                    + " Stop the route that calls it, or pause the account.");
        }
        if (id.equals("heartbeat")) {
            throw new SecurityException(
                    "Without its heartbeat, a node would exceed its share of each account's calls.");
        }
        return move(admin, "stop route", id, ServiceStatus.Stopped, camel.getRouteController()::stopRoute);
    }

    private static String requireAdmin() {
        return admin().orElseThrow(() -> new SecurityException("Only an admin may stop or start a route."));
    }

    private String move(
            String admin, String action, String id, ServiceStatus wanted, ThrowingConsumer<String, Exception> move) {
        if (camel.getRouteController().getRouteStatus(id) != wanted) {
            try {
                // First, so that nothing is ever done without a record.
                actions.record(admin, action, id);
                move.accept(id);
            } catch (Exception e) {
                // Camel's own message could quote an endpoint.
                failureLog.report("Hawtio's request to " + action + " " + id, e);
                throw new IllegalStateException("The hub failed, and has logged why.");
            }
        }
        return String.valueOf(camel.getRouteController().getRouteStatus(id));
    }
}
