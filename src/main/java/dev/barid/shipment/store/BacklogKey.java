package dev.barid.shipment.store;

import dev.barid.catalog.TrafficClass;
import dev.barid.shipment.model.ParcelOperation;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Identifies a backlog: the parcels of one lane and tenant that need the same call to the same account. */
public record BacklogKey(TrafficClass lane, String account, String tenant, ParcelOperation operation) {

    JdbcClient.StatementSpec bindTo(JdbcClient.StatementSpec statement) {
        return statement
                .param("lane", lane.toString())
                .param("account", account)
                .param("tenant", tenant)
                .param("errand", operation.name());
    }
}
