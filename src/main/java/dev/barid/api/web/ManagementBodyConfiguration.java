package dev.barid.api.web;

import dev.barid.infra.memory.RequestMemory;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;

/** The management port reads bodies as the public port does. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class ManagementBodyConfiguration {
    private static final Pattern UPLOAD = Pattern.compile("/console/campaigns/new/[^/]+/[^/]+/upload");

    @Bean
    FilterRegistrationBean<BodyFilter> managementBodyFilter(PendingBodies pending, RequestMemory memory, Clock clock) {
        Predicate<HttpServletRequest> isUpload =
                request -> UPLOAD.matcher(request.getRequestURI()).matches();
        return new BodyFilter(pending, request -> memory, isUpload, clock).registration();
    }

    @Bean
    WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> managementConnectionLimit() {
        return BodyFilter.connectionLimit();
    }
}
