package dev.barid.queue;

import org.jspecify.annotations.Nullable;

/**
 * One tenant's ready work in a lane, as far as it may use the same accounts and senders.
 *
 * @param country null unless it decides the sender
 */
public record FairnessKey(AccountOrder accounts, @Nullable String country, String tenant) {
    private static final String COUNTRY = "@";

    public FairnessKey(AccountOrder accounts, String tenant) {
        this(accounts, null, tenant);
    }

    public static FairnessKey parse(String route, String tenant) {
        String[] parts = route.split(COUNTRY, -1);
        return new FairnessKey(AccountOrder.parse(parts[0]), parts.length > 1 ? parts[1] : null, tenant);
    }

    /** The accounts and the country, as {@link Work} stores them. */
    public String route() {
        return country == null ? accounts.toString() : accounts + COUNTRY + country;
    }
}
