package dev.barid.shipment.tracking;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Verified pushes that have yet to be folded. They are sealed, as they hold addresses. */
@Component
class ParcelUpdateStore {

    record Matched(UUID parcel, ProviderEvent.ParcelUpdate update) {}

    record Stored(long id, Matched matched, Instant receivedAt) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    ParcelUpdateStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    /** A copy of one that still waits is dropped here. A later copy is folded, and is no newer than what it finds. */
    void add(List<Matched> updates, Instant now) {
        jdbc.sql("""
                INSERT INTO parcel_update (parcel_id, key, event, received_at)
                SELECT *, :now FROM unnest(:parcels::uuid[], :keys::text[], :events::bytea[]) ON CONFLICT DO NOTHING
                """)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(updates)
                        .add("parcels", Matched::parcel)
                        .add(
                                "keys",
                                matched ->
                                        encryptor.fingerprint(matched.update().identity()))
                        .addEncrypted(
                                "events", matched -> encryptor.encrypt(matched.parcel(), withoutBody(matched.update())))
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
                .param("parcels", SqlArrays.ids(parcels))
                .query(Row.mapper(row -> new Stored(
                        row.bigint("id"),
                        new Matched(
                                row.id("parcel_id"),
                                encryptor.decrypt(
                                        row.id("parcel_id"), row.encrypted("event"), ProviderEvent.ParcelUpdate.class)),
                        row.instant("received_at"))))
                .list();
    }
}
