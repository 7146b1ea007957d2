package dev.barid.ingress.direct;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.apache.camel.support.ProcessorEndpoint;
import org.springframework.stereotype.Component;

/**
 * Leads every tenant's {@code direct:} endpoint to the one route of {@code routes/direct.yaml}. The endpoint names the
 * tenant, as a header could be set by whoever sent the message.
 */
@Component
public class DirectEndpoints implements CamelContextConfiguration {
    private static final String ROUTE = "direct:barid.in";
    private static final Pattern OF_A_TENANT =
            Pattern.compile("direct:(?://)?barid\\.in\\.([^?]+)\\.notifications(\\?.*)?");
    private static final String TENANT = "BaridTenant";

    public static String uriOf(String tenant) {
        return ROUTE + "." + tenant + ".notifications";
    }

    /** Whether the hub reads this endpoint, or would for a tenant of that name. */
    public static boolean isTheHubs(String uri) {
        return uri.equals(ROUTE) || OF_A_TENANT.matcher(uri).matches();
    }

    static Optional<String> tenantOf(Exchange exchange) {
        return Optional.ofNullable(exchange.getProperty(TENANT, String.class));
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        ProducerTemplate producer = camel.createProducerTemplate();
        camel.getCamelContextExtension().registerEndpointCallback((uri, endpoint) -> redirect(endpoint, producer));
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}

    private static Endpoint redirect(Endpoint endpoint, ProducerTemplate producer) {
        Matcher name = OF_A_TENANT.matcher(endpoint.getEndpointUri());
        if (!name.matches()) {
            return endpoint;
        }
        String tenant = name.group(1);
        return new ProcessorEndpoint(endpoint.getEndpointUri(), endpoint.getCamelContext(), exchange -> {
            exchange.setProperty(TENANT, tenant);
            producer.send(ROUTE, exchange);
            exchange.removeProperty(TENANT);
        });
    }
}
