package dev.barid.shipment.view;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.input.Page;
import dev.barid.recipient.UserKey;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.ShipmentListing;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds shipments for operators, across tenants. Each statement reads a bounded part of an index. */
@Component
public class ShipmentSearch {
    /** @param version see {@link Shipment#version()} */
    public record Found(String tenant, int version, ShipmentView view) {}

    /** How many of a tenant's shipments need correction for one reason. */
    public record CorrectionCount(RegistrationReason reason, String tenant, long count) {}

    /** Only this many of each tenant's newest shipments are counted. */
    public static final int MAX_CORRECTIONS_COUNTED = 2_000;

    private static final String NEEDING_CORRECTION = """
            unnest(:tenants::text[]) AS wanted, LATERAL (
                SELECT id, tenant, (SELECT CASE WHEN parked IS NULL THEN 'details_required' ELSE reason END AS reason FROM parcel WHERE id = parcel_id)
                FROM shipment
                WHERE tenant = wanted AND registration BETWEEN 'NEEDS_CORRECTION' AND 'NEEDS_CORRECTION'
                ORDER BY registration DESC, id DESC LIMIT %d) AS needing_correction
            """.formatted(MAX_CORRECTIONS_COUNTED);

    private final JdbcClient jdbc;
    private final ShipmentReader reader;

    ShipmentSearch(JdbcClient jdbc, ShipmentReader reader) {
        this.jdbc = jdbc;
        this.reader = reader;
    }

    public Optional<Found> withId(UUID id) {
        return reader.withIds(List.of(id)).stream().findFirst();
    }

    /**
     * Finds the newest shipments with this order id in any case, user id, present or former number, or address. Keys are compared as ranges, because
     * with {@code =} the planner may walk the primary key back through all of history.
     */
    public List<Found> matching(
            Collection<String> tenants, String text, String number, Collection<String> addressHashes, int limit) {
        return reader.withIds(ids(jdbc.sql("""
                        (SELECT id FROM shipment WHERE user_id BETWEEN :text AND :text ORDER BY user_id DESC, id DESC LIMIT :limit)
                        UNION (SELECT id FROM shipment WHERE parcel_id = ANY(ARRAY(SELECT id FROM parcel WHERE number = :number)) OFFSET 0)
                        UNION (SELECT shipment_id FROM shipment_correction WHERE former_number BETWEEN :number AND :number
                               ORDER BY former_number DESC, shipment_id DESC LIMIT :limit)
                        UNION (SELECT id FROM shipment_listing WHERE folded_order BETWEEN :folded AND :folded
                               ORDER BY folded_order DESC, id DESC LIMIT :limit)
                        UNION (SELECT id FROM unnest(:tenants::text[]) AS wanted, LATERAL (
                            SELECT id FROM shipment WHERE tenant = wanted AND order_id BETWEEN :text AND :text
                            ORDER BY order_id DESC, id DESC LIMIT :limit) AS newest)
                        UNION (SELECT id FROM unnest(:hashes::text[]) AS wanted, LATERAL (
                            (SELECT id FROM shipment WHERE address_hashes[1] BETWEEN wanted AND wanted
                             ORDER BY address_hashes[1] DESC, id DESC LIMIT :limit)
                            UNION ALL (SELECT id FROM shipment WHERE address_hashes[2] BETWEEN wanted AND wanted
                             ORDER BY address_hashes[2] DESC, id DESC LIMIT :limit)) AS newest)
                        ORDER BY id DESC LIMIT :limit
                        """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("text", text)
                .param("folded", ShipmentListing.fold(text), Types.VARCHAR)
                .param("number", number)
                .param("hashes", SqlArrays.texts(addressHashes))
                .param("limit", limit)));
    }

    public List<CorrectionCount> correctionCounts(Collection<String> tenants) {
        return jdbc.sql("SELECT reason, tenant, count(*) FROM " + NEEDING_CORRECTION
                        + "WHERE reason IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC, 2")
                .param("tenants", SqlArrays.texts(tenants))
                .query(Row.mapper(row -> new CorrectionCount(
                        row.enumValue("reason", RegistrationReason.class), row.text("tenant"), row.bigint("count"))))
                .list();
    }

    public List<Found> needingCorrection(RegistrationReason reason, String tenant, int limit) {
        return reader.withIds(ids(jdbc.sql(
                        "SELECT id FROM " + NEEDING_CORRECTION + "WHERE reason = :reason ORDER BY id DESC LIMIT :limit")
                .param("tenants", new String[] {tenant})
                .param("reason", reason.toString())
                .param("limit", limit)));
    }

    public Page<ShipmentView> ofUser(UserKey user, Page.Request page) {
        Page<UUID> ids = page.pageOf(
                ids(jdbc.sql("""
                        SELECT id FROM shipment WHERE user_id <= :user AND (user_id, id) > (:user, :after) AND tenant = :tenant
                        ORDER BY user_id, id LIMIT :limit
                        """)
                        .param("user", user.userId())
                        .param("tenant", user.tenant())
                        .param("after", page.after())
                        .param("limit", page.rowsToRead())),
                id -> id);
        return new Page<>(reader.withIds(ids.data()).stream().map(Found::view).toList(), ids.nextCursor());
    }

    private static List<UUID> ids(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }
}
