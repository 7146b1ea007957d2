package dev.barid.api.rest;

import dev.barid.api.auth.ApiAuthFilter;
import dev.barid.api.web.BodyFilter;
import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.DisconnectValve;
import dev.barid.api.web.PendingBodies;
import dev.barid.api.web.Uploads;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.delivery.ReportLinks;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.HeapShare;
import dev.barid.infra.memory.RequestMemory;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.recipient.consent.SignedLinks;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.camel.component.platform.http.spi.PlatformHttpEngine;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpEngine;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The port of callers, providers and recipients. Its doors together leave some of Tomcat's threads free. */
@Configuration(proxyBeanMethods = false)
public class PublicPortConfiguration implements WebMvcConfigurer {
    static final String CALLER = PublicPortConfiguration.class.getName() + ".caller";

    private static final String BEARER = "Bearer ";

    /** Webhooks have memory of their own, so that neither they nor the API can take the other's. */
    @Bean
    FilterRegistrationBean<BodyFilter> bodies(PendingBodies arriving, RequestMemory requests, Clock clock) {
        var webhooks = new RequestMemory(HeapShare.WEBHOOKS);
        return new BodyFilter(
                        arriving,
                        request -> request.getRequestURI().startsWith("/webhooks/") ? webhooks : requests,
                        Uploads::isUpload,
                        clock)
                .registration();
    }

    @Bean
    WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> connections() {
        return BodyFilter.connectionLimit();
    }

    @Bean
    FilterRegistrationBean<ApiAuthFilter> apiDoors(Catalog catalog, InboxTokens tokens, SignedLinks links) {
        var keysDoor = new BulkheadFilter(256, request -> request.setAttribute(CALLER, callerOf(request, catalog)));
        return door("/v1/*", new ApiAuthFilter(keysDoor, 48, catalog, tokens, links.publicUrl()));
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> webhookDoor() {
        return door("/webhooks/*", new BulkheadFilter(128, signedLater -> {}));
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> recipientsDoor() {
        return door(SignedLinks.PATH + "*", new BulkheadFilter(64, signedLater -> {}));
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> appsDoor() {
        return door(ReportLinks.PATH + "*", new BulkheadFilter(32, signedLater -> {}));
    }

    /** A 503, so that a provider or a balancer that has come to the wrong node tries again. */
    @Bean
    FilterRegistrationBean<BulkheadFilter> closedDoors(NodeRoles roles) {
        var closed = new FilterRegistrationBean<>(new BulkheadFilter(0, request -> {
            throw Problem.tryLater(
                    Problem.Code.UNAVAILABLE, "This node lacks the role for this call.", Duration.ofSeconds(1));
        }));
        closed.setOrder(BodyFilter.ORDER + 1);
        if (!roles.api()) {
            closed.addUrlPatterns("/v1/*", SignedLinks.PATH + "*", ReportLinks.PATH + "*");
        }
        if (!roles.webhooks()) {
            closed.addUrlPatterns("/webhooks/*");
        }
        closed.setEnabled(!closed.getUrlPatterns().isEmpty());
        return closed;
    }

    /** A user id in a path can hold any character, once it is escaped. */
    @Bean
    TomcatConnectorCustomizer escapedSlashes() {
        return connector -> {
            connector.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
            connector.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
        };
    }

    /** Likewise for a request that is dispatched again once its body has arrived. */
    @Bean
    TomcatContextCustomizer escapedSlashesInDispatches() {
        return context -> {
            context.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
            context.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
        };
    }

    @Bean
    TomcatContextCustomizer hangUp() {
        return context -> context.getPipeline().addValve(new DisconnectValve());
    }

    /** Routes run on the request's own thread: a pool between would be one queue shared by all. */
    @Bean("platform-http-engine")
    PlatformHttpEngine platformHttpEngine(Environment environment) {
        return new SpringBootPlatformHttpEngine(
                environment.getRequiredProperty("server.port", Integer.class), Runnable::run);
    }

    @Override
    public void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        handlers.add(new AlreadyAnswered());
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        for (String path : List.of("/", "/docs", "/docs/")) {
            registry.addRedirectViewController(path, "/docs/index.html");
        }
    }

    private static <T extends Filter> FilterRegistrationBean<T> door(String paths, T door) {
        var registration = new FilterRegistrationBean<>(door);
        registration.setName(paths);
        registration.addUrlPatterns(paths);
        return registration;
    }

    public static Optional<String> bearerOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader("Authorization"))
                .filter(header -> StringUtils.startsWithIgnoreCase(header, BEARER))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    private static Caller callerOf(HttpServletRequest request, Catalog catalog) {
        return bearerOf(request)
                .flatMap(catalog::callerWithKey)
                .orElseThrow(() -> new Problem(
                        Problem.Code.UNAUTHENTICATED, "Send a tenant's API key as Authorization: Bearer <key>."));
    }
}
