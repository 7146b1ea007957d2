package dev.barid.shipment.store;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Timeline;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores each parcel's scans. They are encrypted, as they name places and the person who signed. */
@Component
public class TimelineStore {
    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Shards shards;

    TimelineStore(JdbcClient jdbc, FieldEncryptor encryptor, Shards shards) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.shards = shards;
    }

    /** A parcel with no scans has no entry. */
    public Map<UUID, Timeline> of(Collection<UUID> parcels) {
        if (parcels.isEmpty()) {
            return Map.of();
        }
        shards.awaitCommits(parcels);
        return jdbc.sql("SELECT * FROM timeline WHERE parcel_id = ANY(:parcels)")
                .param("parcels", SqlArrays.ids(parcels))
                .query(Row.toMap(
                        row -> row.id("parcel_id"),
                        row -> encryptor.decrypt(row.id("parcel_id"), row.encrypted("scans"), Timeline.class)));
    }

    public void extend(Collection<Parcel> parcels) {
        List<Parcel> scanned = parcels.stream().filter(Parcel::hasUnsavedScans).toList();
        if (scanned.isEmpty()) {
            return;
        }
        Map<UUID, Timeline> known = of(scanned.stream().map(Parcel::id).toList());
        Function<Parcel, Timeline> extended =
                parcel -> parcel.addUnsavedScansTo(known.getOrDefault(parcel.id(), Timeline.EMPTY));
        jdbc.sql("""
                INSERT INTO timeline SELECT * FROM unnest(:parcels::uuid[], :scans::bytea[])
                ON CONFLICT (parcel_id) DO UPDATE SET scans = excluded.scans
                """)
                .params(SqlArrays.of(scanned)
                        .add("parcels", Parcel::id)
                        .addEncrypted("scans", parcel -> encryptor.encrypt(parcel.id(), extended.apply(parcel))))
                .update();
    }

    public void remove(Collection<UUID> parcels) {
        jdbc.sql("DELETE FROM timeline WHERE parcel_id = ANY(:parcels)")
                .param("parcels", SqlArrays.ids(parcels))
                .update();
    }
}
