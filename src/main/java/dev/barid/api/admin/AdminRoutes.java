package dev.barid.api.admin;

import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import dev.barid.api.web.ServletRequests;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.ReloadOperation;
import dev.barid.queue.DeadLetters;
import dev.barid.reporting.ReportService;
import dev.barid.shipment.view.TrackingStats;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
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
    private static final int MAX_IDS = 10_000;

    /** Returns what to send as JSON. */
    private interface Handler {
        Object handle(ServerRequest request) throws IOException;
    }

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
        RouterFunction<ServerResponse> calls = RouterFunctions.route()
                .GET("/providers", json(request -> Page.single(accounts.list())))
                .GET("/lanes", json(request -> Page.single(lanes.list())))
                .GET("/tracking", json(request -> Page.single(tracking.all())))
                .GET("/alerts", json(request -> Page.single(alerts.recent())))
                .GET("/reports", json(request -> reports.ofAllTenants(query(request))))
                .POST("/reload", json(request -> reload.run(operator(request))))
                .add(pauseCalls(pauses))
                .add(deadLetterCalls(deadLetters))
                .route(RequestPredicates.all(), request -> write(ProblemReplies.replyTo(Problem.notFound("call"))))
                .onError(Exception.class, (failure, request) -> write(problems.replyTo("The admin API", failure)))
                .build();
        return RouterFunctions.nest(RequestPredicates.path("/admin/v1"), calls);
    }

    private static RouterFunction<ServerResponse> pauseCalls(PauseOperations pauses) {
        return RouterFunctions.route()
                .POST(
                        "/providers/{account}/pause",
                        json(request -> pauses.pauseAccount(request.pathVariable("account"), operator(request))))
                .POST(
                        "/providers/{account}/resume",
                        json(request ->
                                pauses.resumeAccount(request.pathVariable("account"), Instant.MAX, operator(request))))
                .GET("/pauses", json(request -> Page.single(pauses.list())))
                .POST("/pause", json(request -> {
                    pauses.pause(readBody(request, pauses::readScope), operator(request));
                    return Page.single(pauses.list());
                }))
                .POST("/resume", json(request -> {
                    pauses.resume(readBody(request, pauses::readScope), Instant.MAX, operator(request));
                    return Page.single(pauses.list());
                }))
                .POST("/hub/pause", json(request -> {
                    pauses.pauseHub(operator(request));
                    return Page.single(pauses.list());
                }))
                .POST("/hub/resume", json(request -> {
                    pauses.resumeHub(Instant.MAX, operator(request));
                    return Page.single(pauses.list());
                }))
                .build();
    }

    private static RouterFunction<ServerResponse> deadLetterCalls(DeadLetterOperations deadLetters) {
        record Listing(DeadLetters.Filter filter, Page.Request page) {}
        return RouterFunctions.route()
                .GET("/dead-letters", json(request -> {
                    Listing listing = Problem.readOrThrow(
                            query(request),
                            fields -> new Listing(
                                    DeadLetterOperations.readFilter(List.of(), fields), Page.Request.read(fields)));
                    return deadLetters.list(listing.filter(), listing.page());
                }))
                .POST(
                        "/dead-letters/replay",
                        json(request -> Map.of("replayed", deadLetters.replay(selection(request), operator(request)))))
                .POST(
                        "/dead-letters/discard",
                        json(request ->
                                Map.of("discarded", deadLetters.discard(selection(request), operator(request)))))
                .build();
    }

    /** Only an empty filter selects all dead letters. An empty body or an empty list of ids is refused. */
    private static DeadLetters.Filter selection(ServerRequest request) throws IOException {
        return readBody(request, fields -> {
            Field ids = fields.at("ids");
            Field filter = fields.at("filter");
            if (ids.isPresent() ? ids.items().isEmpty() || ids.items().size() > MAX_IDS : !filter.isPresent()) {
                ids.reject("must hold from 1 to " + MAX_IDS + " ids, or be left out for a filter; {} matches all");
            }
            DeadLetters.Filter selection = DeadLetterOperations.readFilter(ids.list(Parsers::id), filter);
            filter.rejectUnknownKeys();
            return selection;
        });
    }

    private static HandlerFunction<ServerResponse> json(Handler handler) {
        return request -> write(Reply.json(200, handler.handle(request)));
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

    private static <T> T readBody(ServerRequest request, Function<Field, T> reader) throws IOException {
        return Problem.readOrThrow(JsonBody.parseObject(ServletRequests.body(request.servletRequest())), reader);
    }

    private static String operator(ServerRequest request) {
        return request.principal().orElseThrow().getName();
    }
}
