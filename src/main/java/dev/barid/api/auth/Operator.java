package dev.barid.api.auth;

import dev.barid.infra.Home;
import dev.barid.infra.Secret;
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

    public boolean seesCampaignsOf(String tenant) {
        return role != Role.CAMPAIGNS || tenants.contains(tenant);
    }

    public boolean runsCampaignsOf(String tenant) {
        return role == Role.ADMIN || tenants.contains(tenant);
    }
}
