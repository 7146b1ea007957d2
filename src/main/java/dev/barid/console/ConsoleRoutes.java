package dev.barid.console;

import dev.barid.api.auth.Operators;
import dev.barid.api.auth.SsoSettings;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Serves {@code /console}. The management server loads this class from its imports file, as the component scan
 * would serve it on the public port.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class ConsoleRoutes {
    @Bean
    RouterFunction<ServerResponse> console(
            List<ConsolePage> pages,
            Operators operators,
            AuditLog auditLog,
            ProblemMapper problems,
            @Nullable SsoSettings sso) {
        RouterFunctions.Builder router = RouterFunctions.route();
        var routes = new ConsoleRouter(router, operators, auditLog, problems);
        pages.forEach(page -> page.addTo(routes));
        routes.get("/logout", request -> request.page(Tab.NONE, "Log out", "logout", Map.of()));
        return router.GET("/", request -> PageRenderer.redirect(ConsoleRouter.ROOT))
                .GET("/console/", request -> PageRenderer.redirect(ConsoleRouter.ROOT))
                .GET("/console/console.css", asset(PageRenderer.bundle("css"), "text/css"))
                .GET("/console/console.js", asset(PageRenderer.bundle("js"), "text/javascript"))
                .GET("/console/login", request -> loginPage(request, sso != null))
                .route(
                        RequestPredicates.path("/console/refused"),
                        request -> PageRenderer.bare(403, "Not allowed", "refused", Map.of()))
                .route(RequestPredicates.path("/console/**"), routes.requiringLogin(request -> {
                    throw Problem.notFound("page");
                }))
                .build();
    }

    private static ServerResponse loginPage(ServerRequest request, boolean sso) {
        var model = new HashMap<String, Object>(Map.of("token", ConsoleRequest.csrfToken(request), "sso", sso));
        List.of("wrong", "again", "out", "sso_failed", "no_role")
                .forEach(notice -> model.put(notice, request.param(notice).isPresent()));
        return PageRenderer.bare(request.param("no_role").isPresent() ? 403 : 200, "Log in", "login", model);
    }

    private static HandlerFunction<ServerResponse> asset(String text, String type) {
        return request -> ServerResponse.ok()
                .contentType(MediaType.valueOf(type + ";charset=UTF-8"))
                .body(text);
    }
}
