package dev.barid.shipment;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.shipment.store.TimelineStore;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes a parcel with its shipments once it needs no more calls and has not changed for long enough. */
@Component
public class ParcelRetention {

    private final JdbcClient jdbc;
    private final TimelineStore timelines;
    private final Accounts accounts;

    ParcelRetention(JdbcClient jdbc, TimelineStore timelines, Accounts accounts) {
        this.jdbc = jdbc;
        this.timelines = timelines;
        this.accounts = accounts;
    }

    /** Returns the ids in order. A call that waits for an account that is no longer configured does not count. */
    public List<UUID> lockIdle(List<UUID> ids, Instant since) {
        return jdbc.sql("""
                        SELECT id FROM parcel
                        WHERE id = ANY(:ids) AND changed_at < :since AND (errand IS NULL OR account <> ALL(:accounts))
                        AND NOT EXISTS (SELECT FROM parcel_update WHERE parcel_id = parcel.id OFFSET 0)
                        ORDER BY id FOR UPDATE SKIP LOCKED
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("since", Row.timestamp(since))
                .param("accounts", accounts.all().stream().map(Account::name).toArray(String[]::new))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** Returns a JSON line for each shipment, with only the hub's own ids, names and codes, so no personal data. */
    public List<String> archiveLines(List<UUID> parcels) {
        return jdbc.sql("""
                        SELECT jsonb_build_object(
                            'shipment_id', shipment.id, 'tenant', shipment.tenant, 'class', shipment.traffic_class, 'provider', account,
                            'registration', registration, 'registration_reason', reason, 'registered_at', registered_at,
                            'status', whereabouts -> 'status', 'status_at', whereabouts -> 'status_at')::text AS line
                        FROM shipment, LATERAL (SELECT * FROM parcel WHERE id = parcel_id OFFSET 0) AS parcel
                        WHERE parcel_id = ANY(:parcels) ORDER BY shipment.id
                        """)
                .param("parcels", SqlArrays.ids(parcels))
                .query(Row.mapper(row -> row.text("line")))
                .list();
    }

    public void remove(List<UUID> parcels) {
        timelines.remove(parcels);
        jdbc.sql(
                        "WITH shipments AS (DELETE FROM shipment WHERE parcel_id = ANY(:ids)) DELETE FROM parcel WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(parcels))
                .update();
    }
}
