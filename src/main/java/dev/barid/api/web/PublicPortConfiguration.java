package dev.barid.api.web;

import dev.barid.delivery.ReportLinks;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.HeapShare;
import dev.barid.infra.memory.RequestMemory;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.recipient.consent.SignedLinks;
import dev.barid.shipment.model.TrackingLinks;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * The filters and Tomcat settings of the port for callers, providers and recipients. The bulkheads here and in
 * {@code ApiAuthFilter} must add up to less than {@code server.tomcat.threads.max}.
 */
@Configuration(proxyBeanMethods = false)
class PublicPortConfiguration implements WebMvcConfigurer {
    /** Webhooks and API calls have separate memory budgets, so that neither can use up the other's. */
    @Bean
    FilterRegistrationBean<BodyFilter> bodyFilter(PendingBodies pending, RequestMemory requests, Clock clock) {
        var webhooks = new RequestMemory(HeapShare.WEBHOOKS);
        Function<HttpServletRequest, RequestMemory> memory =
                request -> request.getRequestURI().startsWith("/webhooks/") ? webhooks : requests;
        return new BodyFilter(pending, memory, Uploads::isUpload, clock).registration();
    }

    @Bean
    WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> connectionLimit() {
        return BodyFilter.connectionLimit();
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> webhookBulkhead() {
        return bulkhead("/webhooks/*", 256);
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> preferencePageBulkhead() {
        return bulkhead(SignedLinks.PATH + "*", 64);
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> trackingPageBulkhead() {
        return bulkhead(TrackingLinks.PATH + "*", 64);
    }

    @Bean
    FilterRegistrationBean<BulkheadFilter> pushReportBulkhead() {
        return bulkhead(ReportLinks.PATH + "*", 32);
    }

    /** Answers 503, so that a provider or a load balancer that has come to the wrong node tries again. */
    @Bean
    FilterRegistrationBean<Filter> missingRoleFilter(NodeRoles roles) {
        Reply refusal = ProblemReplies.replyTo(Problem.unavailable("This node lacks the role for this call."));
        var closed = new FilterRegistrationBean<Filter>(
                (request, response, chain) -> refusal.writeTo((HttpServletResponse) response));
        closed.setOrder(FilterOrder.ROLES);
        if (!roles.api()) {
            closed.addUrlPatterns("/v1/*", SignedLinks.PATH + "*", TrackingLinks.PATH + "*", ReportLinks.PATH + "*");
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

    /** The same for a request that is dispatched again once its body has arrived. */
    @Bean
    TomcatContextCustomizer escapedSlashesInDispatches() {
        return context -> {
            context.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
            context.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
        };
    }

    @Bean
    TomcatContextCustomizer disconnectValve() {
        return context -> context.getPipeline().addValve(new DisconnectValve());
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        for (String path : List.of("/", "/docs", "/docs/")) {
            registry.addRedirectViewController(path, "/docs/index.html");
        }
    }

    private static FilterRegistrationBean<BulkheadFilter> bulkhead(String paths, int limit) {
        var registration = new FilterRegistrationBean<>(new BulkheadFilter(paths, limit));
        registration.addUrlPatterns(paths);
        registration.setOrder(FilterOrder.ADMISSION);
        return registration;
    }
}
