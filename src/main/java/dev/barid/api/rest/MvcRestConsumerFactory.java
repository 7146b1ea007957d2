package dev.barid.api.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.Keep;
import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Suspendable;
import org.apache.camel.spi.RestConfiguration;
import org.apache.camel.spi.RestConsumerFactory;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.ProcessorEndpoint;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Serves the calls of Camel's REST DSL beside the controllers. A route starts with an {@link ApiRequest} and no
 * headers, and must end with a {@link Reply}. It runs on the request's thread until a step returns a future, and the
 * steps after that must not block. Most requests come by the {@link RestRouteFilter}. Spring MVC knows each call too,
 * and so names its method when it refuses another.
 *
 * <p>Camel's {@code platform-http} cannot do this: it answers 405 to a controller's GET on a path where a route takes
 * POST, and it copies a request's headers and form fields into the exchange and the reply.
 */
@Component(MvcRestConsumerFactory.NAME)
class MvcRestConsumerFactory implements RestConsumerFactory {
    static final String NAME = "spring-mvc";

    private final RequestMappingHandlerMapping mappings;
    private final RestRouteFilter filter;
    private final ProblemReplies problems;

    MvcRestConsumerFactory(
            CamelContext camel,
            @Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping mappings,
            RestRouteFilter filter,
            ProblemReplies problems) {
        this.filter = filter;
        this.problems = problems;
        this.mappings = mappings;
        requireNonNull(camel.getRestConfiguration()).setComponent(NAME);
        // Ahead of platform-http's -1, so that a home's own route cannot hide a call of the API.
        mappings.setOrder(-2);
    }

    @Override
    public Consumer createConsumer(
            CamelContext camel,
            Processor route,
            String verb,
            String basePath,
            @Nullable String uriTemplate,
            @Nullable String consumes,
            @Nullable String produces,
            RestConfiguration configuration,
            Map<String, Object> parameters) {
        String path = basePath + requireNonNullElse(uriTemplate, "");
        var endpoint = new ProcessorEndpoint("rest:" + verb + ":" + path, camel, route);
        return new RouteHandler(endpoint, route, verb.toUpperCase(Locale.ROOT), path);
    }

    /** At a shutdown, Camel suspends a handler, waits for its requests to be answered, and then stops it. */
    private final class RouteHandler extends DefaultConsumer implements Suspendable {
        private final RequestMappingInfo inSpring;
        private final RestRouteFilter.Mapping inFilter;

        RouteHandler(ProcessorEndpoint endpoint, Processor route, String method, String path) {
            super(endpoint, route);
            this.inSpring = RequestMappingInfo.paths(path)
                    .methods(RequestMethod.valueOf(method))
                    .options(mappings.getBuilderConfiguration())
                    .build();
            this.inFilter = RestRouteFilter.Mapping.of(method, path, this::run);
        }

        @Override
        protected void doStart() throws Exception {
            super.doStart();
            mappings.registerMapping(inSpring, this, getClass().getDeclaredMethod("handle", HttpServletRequest.class));
            filter.add(inFilter);
        }

        @Override
        protected void doStop() throws Exception {
            filter.remove(inFilter);
            mappings.unregisterMapping(inSpring);
            super.doStop();
        }

        @Keep
        Reply handle(HttpServletRequest http) {
            return run(new ApiRequest(http)).join();
        }

        private CompletableFuture<Reply> run(ApiRequest request) {
            if (isSuspendingOrSuspended()) {
                return CompletableFuture.completedFuture(ProblemReplies.replyTo(ProblemReplies.notRunning()));
            }
            Exchange exchange = createExchange(true);
            exchange.getIn().setBody(request);
            return getAsyncProcessor()
                    .processAsync(exchange)
                    .thenApply(this::replyOf)
                    .exceptionally(failure -> problems.replyTo("Route " + getRouteId(), failure));
        }

        private Reply replyOf(Exchange exchange) {
            Exception failure = exchange.getException();
            return failure == null
                    ? requireNonNull(exchange.getMessage().getBody(Reply.class))
                    : problems.inRoute(exchange, failure);
        }
    }
}
