package dev.barid.shipment.model;

import dev.barid.catalog.TrafficClass;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The parcels of one lane that need the same call from the same account, on one tenant's turn. */
public record BacklogKey(TrafficClass lane, String account, String tenant, ParcelOperation operation) {

    /** For calls that register nothing, and parcels that several tenants follow. */
    static final String NO_TENANT = "";

    /** Gives a statement each of these under its name. */
    public JdbcClient.StatementSpec bindTo(JdbcClient.StatementSpec statement) {
        return statement
                .param("lane", lane.toString())
                .param("account", account)
                .param("tenant", tenant)
                .param("errand", operation.name());
    }
}
