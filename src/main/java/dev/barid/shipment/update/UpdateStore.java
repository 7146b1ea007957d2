package dev.barid.shipment.update;

import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.ProviderEvent;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Verified pushes that have yet to be folded. They are sealed, as they hold addresses. */
@Component
class UpdateStore {

    record Placed(UUID parcel, ProviderEvent.ParcelUpdate update) {}

    record Stored(long id, Placed placed, Instant receivedAt) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    UpdateStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** A copy of one that still waits is dropped here. A later copy is folded, and is no newer than what it finds. */
    void add(List<Placed> updates, Instant now) {
        jdbc.sql("""
                INSERT INTO parcel_update (parcel_id, key, event, received_at)
                SELECT *, :now FROM unnest(:parcels::uuid[], :keys::text[], :events::bytea[]) ON CONFLICT DO NOTHING
                """)
                .param("now", Row.timestamp(now))
                .params(Columns.of(updates)
                        .add("parcels", Placed::parcel)
                        .add("keys", placed -> vault.fingerprint(placed.update().identity()))
                        .addSealed("events", placed -> vault.seal(placed.parcel(), withoutBody(placed.update())))
                        .arrays())
                .update();
    }

    /** Only a push that matches no parcel is ever read as it came, and a body can be megabytes. */
    private static ProviderEvent.ParcelUpdate withoutBody(ProviderEvent.ParcelUpdate push) {
        return new ProviderEvent.ParcelUpdate(
                push.identity(),
                push.number(),
                push.carrier(),
                push.parcel(),
                push.providerId(),
                push.snapshot(),
                push.stopped(),
                "");
    }

    /** In the order of their arrival. */
    List<Stored> take(Collection<UUID> parcels) {
        return jdbc.sql(
                        "WITH taken AS (DELETE FROM parcel_update WHERE parcel_id = ANY(:parcels) RETURNING *) SELECT * FROM taken ORDER BY id")
                .param("parcels", Columns.ids(parcels))
                .query(Row.mapper(row -> new Stored(
                        row.number("id"),
                        new Placed(
                                row.id("parcel_id"),
                                vault.open(row.id("parcel_id"), row.sealed("event"), ProviderEvent.ParcelUpdate.class)),
                        row.instant("received_at"))))
                .list();
    }
}
