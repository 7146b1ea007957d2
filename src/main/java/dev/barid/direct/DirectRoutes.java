package dev.barid.direct;

import dev.barid.catalog.Catalog;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.stereotype.Component;

/** Makes each tenant's route from the template in {@code routes/direct.yaml}. */
@Component
class DirectRoutes implements CamelContextConfiguration {
    private final Catalog catalog;

    DirectRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        for (String tenant : catalog.tenants().keySet()) {
            String id = "direct.in." + tenant + ".notifications";
            TemplatedRouteBuilder.builder(camel, "direct-notifications")
                    .routeId(id)
                    .prefixId(id + ":")
                    .parameter("tenant", tenant)
                    .parameter("uri", DirectIntake.uriOf(tenant))
                    .add();
        }
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}
}
