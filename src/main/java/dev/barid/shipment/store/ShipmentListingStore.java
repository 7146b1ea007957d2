package dev.barid.shipment.store;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.db.Upsert;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.ShipmentListing;
import java.sql.Types;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists shipments by status, by promised time and by silence. Each list reads only the index entries that it returns. */
@Component
public class ShipmentListingStore {
    /**
     * @param statuses empty for any
     * @param late null for either
     * @param silentFor by tenant, and empty for any
     */
    public record Selection(
            Collection<String> tenants,
            Set<Registration> registrations,
            Set<ShipmentStatus> statuses,
            @Nullable Boolean late,
            Map<String, Duration> silentFor) {

        /** Whether one of this store's indexes leads to the shipments. */
        boolean isIndexed() {
            return Boolean.TRUE.equals(late) || !silentFor.isEmpty() || !statuses.isEmpty();
        }
    }

    /** @param key the cursor of the entries that follow */
    public record Entry(UUID id, UUID key) {}

    /** On a row of {@code shipment_listing} and one of {@link #TENANTS}. It is written so that it chooses no index. */
    static final String MATCHES = """
            (:late::boolean IS NULL OR coalesce(late_key < :now, false) = :late) AND (silent_before IS NULL OR silent_key < silent_before)
            """;

    static final String TENANTS = "unnest(:tenants::text[], :silent::uuid[]) AS tenants (wanted_tenant, silent_before)";

    private final JdbcClient jdbc;
    private final Clock clock;

    ShipmentListingStore(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public void save(List<Shipment> shipments) {
        List<ShipmentListing> changed = shipments.stream()
                .flatMap(shipment -> shipment.unsavedListing().stream())
                .toList();
        if (!changed.isEmpty()) {
            new Upsert<>("shipment_listing", changed)
                    .insertOnly("id", "uuid", ShipmentListing::id)
                    .insertOnly("tenant", "text", ShipmentListing::tenant)
                    .column("status", "text", ShipmentListing::status)
                    .column("registration", "text", ShipmentListing::registration)
                    .column("status_key", "uuid", ShipmentListing::statusKey)
                    .column("late_key", "uuid", ShipmentListing::lateKey)
                    .column("silent_key", "uuid", ShipmentListing::silentKey)
                    .column("folded_order", "text", ShipmentListing::foldedOrder)
                    .execute(jdbc);
        }
    }

    /** The longest overdue first if it asks for late ones, else the longest silent if it asks for those, else the oldest. */
    public List<Entry> after(Selection selection, UUID cursor, int limit) {
        return read(selection, cursor, Ids.MAX, "", limit);
    }

    /** In the reverse order. */
    public List<Entry> before(Selection selection, UUID cursor, int limit) {
        return read(selection, Ids.MIN, cursor, " DESC", limit);
    }

    private List<Entry> read(Selection selection, UUID after, UUID before, String direction, int limit) {
        String sql =
                "SELECT id, key FROM " + entries(selection, direction) + " ORDER BY key" + direction + " LIMIT :limit";
        return bind(sql, selection, after, limit)
                .param("before", before)
                .query(Row.mapper(row -> new Entry(row.id("id"), row.id("key"))))
                .list();
    }

    /** Stops at {@code most}. */
    public long count(Selection selection, int most) {
        return bind(
                        "SELECT count(*) FROM (SELECT FROM " + entries(selection, "")
                                + " LIMIT :limit) AS some_entries",
                        selection,
                        Ids.MIN,
                        most)
                .param("before", Ids.MAX)
                .query(Long.class)
                .single();
    }

    /** Reads one range of an index for each tenant, status and registration. */
    private static String entries(Selection selection, String direction) {
        boolean late = Boolean.TRUE.equals(selection.late);
        boolean silent = !selection.silentFor.isEmpty();
        return """
                %s, unnest(:statuses::text[]) AS wanted_status, unnest(:registrations::text[]) AS wanted_registration, LATERAL (
                    SELECT id, %s AS key FROM shipment_listing
                    WHERE tenant = wanted_tenant AND status = wanted_status AND registration = wanted_registration
                      AND %2$s > :after AND %2$s < least(:before, %s) AND %s
                    ORDER BY %2$s%s LIMIT :limit) AS entries
                """.formatted(
                        TENANTS,
                        late ? "late_key" : silent ? "silent_key" : "status_key",
                        late ? ":now" : "silent_before",
                        MATCHES,
                        direction);
    }

    JdbcClient.StatementSpec bind(String sql, Selection selection, UUID after, int limit) {
        // A key of this very millisecond counts as past.
        Instant now = clock.instant().plusMillis(1);
        Stream<String> statuses = selection.statuses.isEmpty()
                ? Stream.concat(
                        Stream.of(""), Stream.of(ShipmentStatus.values()).map(Enum::name))
                : selection.statuses.stream().map(Enum::name);
        return jdbc.sql(sql)
                .params(SqlArrays.of(selection.tenants)
                        .add("tenants", tenant -> tenant)
                        .addIds(
                                "silent",
                                tenant -> Optional.ofNullable(selection.silentFor.get(tenant))
                                        .map(span -> Ids.lowerBound(now.minus(span)))
                                        .orElse(null)))
                .param("statuses", statuses.toArray(String[]::new))
                .param(
                        "registrations",
                        selection.registrations.stream().map(Enum::name).toArray(String[]::new))
                .param("late", selection.late, Types.BOOLEAN)
                .param("now", Ids.lowerBound(now))
                .param("after", after)
                .param("limit", limit);
    }

    /** The next of the parcels that were stored before this table was, or none once all have been taken. Nodes take turns. */
    public List<UUID> takeUnlistedParcels(int limit) {
        List<UUID> next = jdbc.sql("""
                        SELECT id FROM parcel WHERE id > (SELECT after_parcel FROM shipment_listing_cursor FOR UPDATE)
                        ORDER BY id LIMIT ?
                        """)
                .param(limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
        if (next.isEmpty()) {
            jdbc.sql("DELETE FROM shipment_listing_cursor").update();
        } else {
            jdbc.sql("UPDATE shipment_listing_cursor SET after_parcel = ?")
                    .param(next.get(next.size() - 1))
                    .update();
        }
        return next;
    }
}
