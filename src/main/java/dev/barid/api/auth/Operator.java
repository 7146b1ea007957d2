package dev.barid.api.auth;

import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.input.Problem;
import java.util.List;
import java.util.Set;

/**
 * Someone who may log in on the management port.
 *
 * @param tenants whose campaigns the role {@code campaigns} runs
 */
public record Operator(String user, Secret password, Role role, Set<String> tenants) {
    /** The secret that holds the password of {@link #generatedIn}. */
    public static final String ADMIN_PASSWORD = "admin-password";

    /** The one operator of a home whose settings name none. */
    public static Operator generatedIn(Home home) {
        return new Operator("admin", home.secret(ADMIN_PASSWORD), Role.ADMIN, Set.of());
    }

    public enum Role {
        ADMIN,
        /** Reads, and changes nothing. */
        SUPPORT,
        /** Sees and runs its own tenants' campaigns, and nothing else. */
        CAMPAIGNS
    }

    /** To the role {@code campaigns}, any tenant but its own does not exist. */
    public boolean sees(Tenant tenant) {
        return role != Role.CAMPAIGNS || tenants.contains(tenant.name());
    }

    public List<Tenant> visibleTenants(Catalog catalog) {
        return catalog.tenants().values().stream().filter(this::sees).toList();
    }

    public boolean runsCampaignsOf(String tenant) {
        return role == Role.ADMIN || tenants.contains(tenant);
    }

    public boolean mayControl(Tenant tenant, TrafficClass trafficClass) {
        return runsCampaignsOf(tenant.name()) && (role == Role.ADMIN || trafficClass == TrafficClass.BULK);
    }

    /** As with an API key, the scope {@code campaigns} covers only bulk types. */
    public Caller asCallerOf(Tenant tenant) {
        if (!runsCampaignsOf(tenant.name())) {
            throw Problem.forbidden("Your role does not run this tenant's campaigns.");
        }
        var scopes = role == Role.ADMIN ? Set.of(ApiScope.CAMPAIGNS, ApiScope.SEND) : Set.of(ApiScope.CAMPAIGNS);
        return new Caller(tenant, scopes);
    }
}
