package dev.barid.shipment;

import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.Scan;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each parcel's history, apart from its status. It is sealed, as scans name places and who signed. */
@Component
class Timelines {

    private final JdbcClient jdbc;
    private final Vault vault;

    Timelines(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** A parcel with no scans has no entry. */
    Map<UUID, Timeline> of(Collection<UUID> parcels) {
        return jdbc.sql("SELECT * FROM timeline WHERE parcel_id = ANY(:parcels)")
                .param("parcels", Columns.ids(parcels))
                .query(Row.toMap(
                        row -> row.id("parcel_id"),
                        row -> vault.open(row.id("parcel_id"), row.sealed("scans"), Timeline.class)));
    }

    void extend(Collection<Parcel> parcels) {
        List<Parcel> scanned = parcels.stream()
                .filter(parcel -> !parcel.unsavedScans.isEmpty())
                .toList();
        if (scanned.isEmpty()) {
            return;
        }
        Map<UUID, Timeline> known =
                of(scanned.stream().map(parcel -> parcel.key.id()).toList());
        jdbc.sql("""
                INSERT INTO timeline SELECT * FROM unnest(:parcels::uuid[], :scans::bytea[])
                ON CONFLICT (parcel_id) DO UPDATE SET scans = excluded.scans
                """)
                .params(Columns.of(scanned)
                        .add("parcels", parcel -> parcel.key.id())
                        .addSealed("scans", parcel -> {
                            Timeline timeline = known.getOrDefault(parcel.key.id(), Timeline.EMPTY);
                            if (parcel.scansAfter != null) {
                                timeline = timeline.after(parcel.scansAfter);
                            }
                            for (List<Scan> reported : parcel.unsavedScans) {
                                timeline = timeline.plus(reported);
                            }
                            return vault.seal(parcel.key.id(), timeline);
                        })
                        .arrays())
                .update();
    }

    void remove(Collection<UUID> parcels) {
        jdbc.sql("DELETE FROM timeline WHERE parcel_id = ANY(:parcels)")
                .param("parcels", Columns.ids(parcels))
                .update();
    }
}
