package dev.barid.api.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Processor;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.spi.PlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpEngine;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * Runs a home's own {@code platform-http} routes on the request's thread, and so within its memory reservation. Camel
 * would queue them all for one small pool. The hub's own calls do not use this engine.
 */
@Component("platform-http-engine")
class OwnRouteHttpEngine extends SpringBootPlatformHttpEngine {
    OwnRouteHttpEngine(@Value("${server.port}") int port) {
        super(port);
    }

    @Override
    public PlatformHttpConsumer createConsumer(PlatformHttpEndpoint endpoint, Processor route) {
        return new SpringBootPlatformHttpConsumer(endpoint, route, Runnable::run) {
            /** Returning the future would make Spring dispatch the request a second time. */
            @Override
            public @Nullable CompletableFuture<Void> service(HttpServletRequest request, HttpServletResponse response) {
                super.service(request, response).join();
                return null;
            }
        };
    }
}
