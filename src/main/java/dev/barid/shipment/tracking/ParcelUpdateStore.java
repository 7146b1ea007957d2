package dev.barid.shipment.tracking;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent.ParcelUpdate;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores verified pushes until they are applied. They are encrypted, as they hold addresses. */
@Component
class ParcelUpdateStore {
    record StoredUpdate(UUID parcel, ParcelUpdate update, Instant receivedAt) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    ParcelUpdateStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    /** Drops a duplicate of a waiting push. A later duplicate is applied, and changes nothing as it is not newer. */
    void add(List<StoredUpdate> pushes) {
        jdbc.sql("""
                INSERT INTO parcel_update (parcel_id, key, event, received_at)
                SELECT * FROM unnest(:parcels::uuid[], :keys::text[], :events::bytea[], :times::timestamptz[]) ON CONFLICT DO NOTHING
                """)
                .params(SqlArrays.of(pushes)
                        .add("parcels", StoredUpdate::parcel)
                        .add("keys", push -> encryptor.fingerprint(push.update().identity()))
                        .addEncrypted("events", push -> encryptor.encrypt(push.parcel(), withoutBody(push.update())))
                        .add("times", StoredUpdate::receivedAt))
                .update();
    }

    /** The raw body can be megabytes, and is needed only for a push that matches no parcel. */
    private static ParcelUpdate withoutBody(ParcelUpdate push) {
        return new ParcelUpdate(
                push.identity(),
                push.number(),
                push.carrier(),
                push.parcel(),
                push.providerId(),
                push.snapshot(),
                push.stopped(),
                "");
    }

    /** Removes and returns these parcels' pushes, in the order of their arrival. */
    List<StoredUpdate> take(Collection<UUID> parcels) {
        return jdbc.sql(
                        "WITH taken AS (DELETE FROM parcel_update WHERE parcel_id = ANY(:parcels) RETURNING *) SELECT * FROM taken ORDER BY id")
                .param("parcels", SqlArrays.ids(parcels))
                .query(Row.mapper(row -> new StoredUpdate(
                        row.id("parcel_id"),
                        encryptor.decrypt(row.id("parcel_id"), row.encrypted("event"), ParcelUpdate.class),
                        row.instant("received_at"))))
                .list();
    }
}
