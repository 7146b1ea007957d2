package dev.barid.console.pages.campaigns;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Problem;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Which tenants' campaigns an operator may see and run. To the operator, any other tenant does not exist. */
@Component
class CampaignAccess {
    private final Catalog catalog;

    CampaignAccess(Catalog catalog) {
        this.catalog = catalog;
    }

    List<Tenant> seenBy(Operator operator) {
        return catalog.tenants().values().stream()
                .filter(tenant -> operator.seesCampaignsOf(tenant.name()))
                .toList();
    }

    Optional<Tenant> seenBy(Operator operator, String tenant) {
        return catalog.tenant(tenant).filter(found -> operator.seesCampaignsOf(tenant));
    }

    /** The operator as a caller of the API. As with an API key, the scope {@code campaigns} covers only bulk types. */
    static Caller callerFor(Operator operator, Tenant tenant) {
        if (!operator.runsCampaignsOf(tenant.name())) {
            throw new Problem(Problem.Code.FORBIDDEN, "Your role does not run this tenant's campaigns.");
        }
        return new Caller(
                tenant,
                operator.role() == Operator.Role.ADMIN
                        ? EnumSet.of(ApiScope.CAMPAIGNS, ApiScope.SEND)
                        : EnumSet.of(ApiScope.CAMPAIGNS));
    }

    static boolean mayControl(Operator operator, Tenant tenant, TrafficClass trafficClass) {
        return operator.runsCampaignsOf(tenant.name())
                && (operator.role() == Operator.Role.ADMIN || trafficClass == TrafficClass.BULK);
    }
}
