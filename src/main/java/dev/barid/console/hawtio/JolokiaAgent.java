package dev.barid.console.hawtio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.jolokia.server.core.config.ConfigKey;
import org.jolokia.server.core.config.StaticConfiguration;
import org.jolokia.server.core.http.HttpRequestHandler;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.restrictor.AllowAllRestrictor;
import org.jolokia.server.core.service.JolokiaServiceManagerFactory;
import org.jolokia.server.core.service.api.JolokiaServiceManager;
import org.jolokia.server.core.service.impl.QuietLogHandler;
import org.jolokia.service.serializer.JolokiaSerializer;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/** Answers Jolokia's JSON protocol, through which Hawtio reads MBeans. {@link MBeanAllowList} says what it can reach. */
@Component
@Lazy
class JolokiaAgent implements AutoCloseable {
    private final JolokiaServiceManager services;
    private final HttpRequestHandler handler;

    JolokiaAgent(MBeanAllowList allowList) {
        services = JolokiaServiceManagerFactory.createJolokiaServiceManager(
                new StaticConfiguration(
                        ConfigKey.AGENT_ID, "barid-" + UUID.randomUUID(),
                        ConfigKey.DISABLE_DETECTORS, "true",
                        ConfigKey.ALLOW_ERROR_DETAILS, "false"),
                new QuietLogHandler(),
                new AllowAllRestrictor());
        services.addService(new JolokiaSerializer());
        services.addService(new FilteredRequestHandler(new FilteredMBeanServer(allowList)));
        services.addService(new ButtonPermissions());
        handler = new HttpRequestHandler(services.start());
    }

    String version() throws IOException, BadRequestException, EmptyResponseException {
        return answer("{\"type\": \"version\"}".getBytes(UTF_8), Map.of());
    }

    String answer(byte[] request, Map<String, String[]> parameters)
            throws IOException, BadRequestException, EmptyResponseException {
        return handler.handlePostRequest("", new ByteArrayInputStream(request), UTF_8.name(), parameters)
                .toJSONString();
    }

    @Override
    public void close() {
        services.stop();
    }
}
