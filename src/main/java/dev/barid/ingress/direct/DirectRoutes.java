package dev.barid.ingress.direct;

import dev.barid.catalog.Catalog;
import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.springframework.stereotype.Component;

/** Makes each tenant's route from {@code routes/direct.yaml}. */
@Component
class DirectRoutes implements RouteSource {
    private final Catalog catalog;

    DirectRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        return catalog.tenants().keySet().stream()
                .map(tenant -> TemplatedRoute.of(
                        "direct-notifications",
                        "direct.in." + tenant + ".notifications",
                        Map.of("tenant", tenant, "uri", DirectIntake.uriOf(tenant))))
                .toList();
    }
}
