package dev.barid.console;

import dev.barid.api.Operators;
import dev.barid.platform.alert.RequestFailures;
import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Problem;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** {@code /console}. Kept out of the component scan, which would serve it on the public port. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class ConsoleRoutes {
    @Bean
    RouterFunction<ServerResponse> console(
            List<Section> sections, Operators operators, OperatorActions actions, RequestFailures failures) {
        RouterFunctions.Builder router = RouterFunctions.route();
        var pages = new Pages();
        var routes = new Routes(router, pages, operators, actions, failures);
        sections.forEach(section -> section.addTo(routes));
        routes.get("/logout", visit -> visit.page(Tab.NONE, "Log out", "logout", Map.of()));
        return router.GET("/", request -> Pages.redirect(Routes.ROOT))
                .GET("/console/", request -> Pages.redirect(Routes.ROOT))
                .GET("/console/console.css", asset("console.css", "text/css"))
                .GET("/console/console.js", asset("console.js", "text/javascript"))
                .GET(
                        "/console/login",
                        request -> pages.bare(
                                200,
                                "Log in",
                                "login",
                                Map.of(
                                        "token", Visit.tokenOf(request),
                                        "wrong", request.param("wrong").isPresent(),
                                        "again", request.param("again").isPresent(),
                                        "out", request.param("out").isPresent())))
                .route(
                        RequestPredicates.path("/console/refused"),
                        request -> pages.bare(403, "Not allowed", "refused", Map.of()))
                .route(RequestPredicates.path("/console/**"), routes.handling(visit -> {
                    throw Problem.notFound("page");
                }))
                .build();
    }

    private static HandlerFunction<ServerResponse> asset(String name, String type) {
        String text = Pages.read(name);
        return request -> ServerResponse.ok()
                .contentType(MediaType.valueOf(type + ";charset=UTF-8"))
                .body(text);
    }
}
