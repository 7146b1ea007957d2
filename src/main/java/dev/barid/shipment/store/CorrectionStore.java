package dev.barid.shipment.store;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps what was corrected of each shipment, for its timeline and to find it by an earlier number. */
@Component
public class CorrectionStore {
    private static final int MOST_SHOWN = 20;

    /** @param formerNumber null if the number stayed */
    public record Correction(
            Instant at, List<String> fields, @Nullable String formerNumber) {}

    private final JdbcClient jdbc;

    CorrectionStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void add(UUID shipment, Correction correction) {
        jdbc.sql(
                        "INSERT INTO shipment_correction (shipment_id, id, fields, former_number) VALUES (:shipment, :id, :fields, :number)")
                .param("shipment", shipment)
                .param("id", Ids.at(correction.at))
                .param("fields", SqlArrays.texts(correction.fields))
                .param("number", correction.formerNumber, Types.VARCHAR)
                .update();
    }

    /** The newest, newest first. */
    public List<Correction> of(UUID shipment) {
        return jdbc.sql("SELECT * FROM shipment_correction WHERE shipment_id = ? ORDER BY id DESC LIMIT ?")
                .params(shipment, MOST_SHOWN)
                .query(Row.mapper(row ->
                        new Correction(Ids.timeOf(row.id("id")), row.texts("fields"), row.textOrNull("former_number"))))
                .list();
    }
}
