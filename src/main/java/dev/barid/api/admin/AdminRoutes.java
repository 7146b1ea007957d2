package dev.barid.api.admin;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import dev.barid.api.web.ServletRequests;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.ReloadOperation;
import dev.barid.reporting.ReportService;
import dev.barid.shipment.view.TrackingStats;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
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

/**
 * The admin API, {@code /admin/v1}. The management server loads this class from its imports file, as the component scan
 * would serve it on the public port.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class AdminRoutes {
    @Bean
    RouterFunction<ServerResponse> adminApi(
            AccountStatusReader accounts,
            LaneStatusReader lanes,
            PauseOperations pauses,
            DeadLetterOperations deadLetters,
            TrackingStats tracking,
            Alerts alerts,
            ReloadOperation reload,
            ReportService reports,
            ProblemReplies problems) {
        RouterFunctions.Builder calls = RouterFunctions.route();
        calls.GET("/providers", json(request -> Page.single(accounts.list())));
        calls.GET("/lanes", json(request -> Page.single(lanes.list())));
        calls.GET("/tracking", json(request -> Page.single(tracking.all())));
        calls.GET("/alerts", json(request -> Page.single(alerts.recent())));
        calls.GET("/reports", json(request -> reports.ofAllTenants(query(request))));
        calls.POST("/reload", json(request -> reload.run(operator(request))));
        addPauseCalls(calls, pauses);
        addDeadLetterCalls(calls, deadLetters);
        calls.route(RequestPredicates.all(), request -> write(ProblemReplies.replyTo(Problem.notFound("call"))));
        calls.onError(Exception.class, (failure, request) -> write(problems.replyTo("The admin API", failure)));
        return RouterFunctions.nest(RequestPredicates.path("/admin/v1"), calls.build());
    }

    private static void addPauseCalls(RouterFunctions.Builder calls, PauseOperations pauses) {
        calls.POST(
                "/providers/{account}/pause",
                json(request -> pauses.pauseAccount(request.pathVariable("account"), operator(request))));
        calls.POST(
                "/providers/{account}/resume",
                json(request -> pauses.resumeAccount(request.pathVariable("account"), Instant.MAX, operator(request))));
        calls.GET("/pauses", json(request -> Page.single(pauses.list())));
        calls.POST("/pause", json(request -> {
            pauses.pause(readBody(request, pauses::readScope), operator(request));
            return Page.single(pauses.list());
        }));
        calls.POST("/resume", json(request -> {
            pauses.resume(readBody(request, pauses::readScope), Instant.MAX, operator(request));
            return Page.single(pauses.list());
        }));
        calls.POST("/hub/pause", json(request -> {
            pauses.pauseHub(operator(request));
            return Page.single(pauses.list());
        }));
        calls.POST("/hub/resume", json(request -> {
            pauses.resumeHub(Instant.MAX, operator(request));
            return Page.single(pauses.list());
        }));
    }

    private static void addDeadLetterCalls(RouterFunctions.Builder calls, DeadLetterOperations deadLetters) {
        calls.GET("/dead-letters", json(request -> {
            var query = ListQuery.read(query(request), DeadLetterOperations::readFilter);
            return deadLetters.list(query.filter(), query.page());
        }));
        calls.POST("/dead-letters/replay", json(request -> {
            var selection = readBody(request, DeadLetterOperations::readSelection);
            return Map.of("replayed", deadLetters.replay(selection, operator(request)));
        }));
        calls.POST("/dead-letters/discard", json(request -> {
            var selection = readBody(request, DeadLetterOperations::readSelection);
            return Map.of("discarded", deadLetters.discard(selection, operator(request)));
        }));
    }

    private static HandlerFunction<ServerResponse> json(Function<ServerRequest, Object> handler) {
        return request -> write(Reply.ok(handler.apply(request)));
    }

    private static ServerResponse write(Reply reply) {
        return ServerResponse.status(reply.status()).build((request, response) -> {
            reply.writeTo(response);
            return null;
        });
    }

    private static JsonNode query(ServerRequest request) {
        return ServletRequests.query(request.servletRequest());
    }

    private static <T> T readBody(ServerRequest request, Function<Field, T> reader) {
        return Problem.readOrThrow(JsonBody.parseObject(ServletRequests.body(request.servletRequest())), reader);
    }

    private static String operator(ServerRequest request) {
        return request.principal().orElseThrow().getName();
    }
}
