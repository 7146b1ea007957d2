package dev.barid.api;

import dev.barid.notification.report.Reports;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.input.JsonBody;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.shipment.figures.TrackingFigures;
import java.io.IOException;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.JsonNode;

/** {@code /admin/v1}. Kept out of the component scan, which would serve it on the public port. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class AdminRoutes {
    private interface Call {
        Object answer(ServerRequest request) throws IOException;
    }

    @Bean
    RouterFunction<ServerResponse> adminApi(
            ProvidersAdmin providers,
            LanesAdmin lanes,
            HubAdmin hub,
            DeadLettersAdmin deadLetters,
            TrackingFigures tracking,
            Alerts alerts,
            Reloader reloader,
            Reports reports,
            Problems problems) {
        return RouterFunctions.route()
                .path(
                        "/admin/v1",
                        admin -> admin.GET("/providers", json(request -> providers.list()))
                                .POST(
                                        "/providers/{account}/pause",
                                        json(request ->
                                                providers.pause(request.pathVariable("account"), operator(request))))
                                .POST(
                                        "/providers/{account}/resume",
                                        json(request ->
                                                providers.resume(request.pathVariable("account"), operator(request))))
                                .GET("/lanes", json(request -> lanes.list()))
                                .GET("/pauses", json(request -> lanes.pauses()))
                                .POST("/pause", json(request -> lanes.pause(body(request), operator(request))))
                                .POST("/resume", json(request -> lanes.resume(body(request), operator(request))))
                                .POST("/hub/pause", json(request -> hub.pause(operator(request))))
                                .POST("/hub/resume", json(request -> hub.resume(operator(request))))
                                .GET(
                                        "/dead-letters",
                                        json(request -> deadLetters.list(Requests.query(request.servletRequest()))))
                                .POST(
                                        "/dead-letters/replay",
                                        json(request -> deadLetters.replay(body(request), operator(request))))
                                .POST(
                                        "/dead-letters/discard",
                                        json(request -> deadLetters.discard(body(request), operator(request))))
                                .GET("/tracking", json(request -> Page.whole(tracking.all())))
                                .GET(
                                        "/reports",
                                        json(request -> reports.ofAllTenants(Requests.query(request.servletRequest()))))
                                .GET("/alerts", json(request -> Page.whole(alerts.recent())))
                                .POST("/reload", json(request -> reloader.reload(operator(request))))
                                .route(
                                        RequestPredicates.path("/**"),
                                        request -> write(Problems.replyTo(Problem.notFound("call")))))
                .onError(Exception.class, (failure, request) -> write(problems.replyTo("The admin API", failure)))
                .build();
    }

    private static HandlerFunction<ServerResponse> json(Call call) {
        return request -> write(Reply.json(200, call.answer(request)));
    }

    private static ServerResponse write(Reply reply) {
        return ServerResponse.status(reply.status()).build((request, response) -> {
            reply.writeTo(response);
            return null;
        });
    }

    private static JsonNode body(ServerRequest request) throws IOException {
        return JsonBody.object(Requests.body(request.servletRequest()));
    }

    private static String operator(ServerRequest request) {
        return request.principal().orElseThrow().getName();
    }
}
