package dev.barid.api.admin;

import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import dev.barid.api.web.ServletRequests;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.Reloader;
import dev.barid.reporting.ReportService;
import dev.barid.shipment.view.TrackingStats;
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
            AccountStatusReader providers,
            LaneStatusReader lanes,
            PauseOperations hub,
            DeadLetterOperations deadLetters,
            TrackingStats tracking,
            Alerts alerts,
            Reloader reloader,
            ReportService reports,
            ProblemReplies problems) {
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
                                        json(request ->
                                                deadLetters.list(ServletRequests.query(request.servletRequest()))))
                                .POST(
                                        "/dead-letters/replay",
                                        json(request -> deadLetters.replay(body(request), operator(request))))
                                .POST(
                                        "/dead-letters/discard",
                                        json(request -> deadLetters.discard(body(request), operator(request))))
                                .GET("/tracking", json(request -> Page.single(tracking.all())))
                                .GET(
                                        "/reports",
                                        json(request ->
                                                reports.ofAllTenants(ServletRequests.query(request.servletRequest()))))
                                .GET("/alerts", json(request -> Page.single(alerts.recent())))
                                .POST("/reload", json(request -> reloader.reload(operator(request))))
                                .route(
                                        RequestPredicates.path("/**"),
                                        request -> write(ProblemReplies.replyTo(Problem.notFound("call")))))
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
        return JsonBody.parseObject(ServletRequests.body(request.servletRequest()));
    }

    private static String operator(ServerRequest request) {
        return request.principal().orElseThrow().getName();
    }
}
