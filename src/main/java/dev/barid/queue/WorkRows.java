package dev.barid.queue;

import dev.barid.infra.db.CopyColumn;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** {@link Work} as a row. */
final class WorkRows {
    private static final LargeColumn PAYLOAD = new LargeColumn("work", "payload");

    /** What {@link #mapper} reads of a row that has no lease. */
    static final String COLUMNS = """
            work.id, work.lane, tenant, route, turn, due_at, expires_at, group_id, ordering_key, place, user_id,
            address_hashes, data,
            """ + PAYLOAD.select();

    /** Selects what {@link #mapperWithLease} reads. */
    static final String WITH_LEASE = "SELECT " + COLUMNS
            + ", lease.id AS lease, account, claimed_at FROM work LEFT JOIN lease ON lease.id = work.lease ";

    /** @param turn null unless it is ready */
    record Placed(Work work, @Nullable Long turn) {}

    static final List<CopyColumn<Placed>> COPIED = List.of(
            column("id", Work::id),
            column("lane", work -> work.lane().toString()),
            column("tenant", Work::tenant),
            column("route", Work::route),
            new CopyColumn<>("turn", Placed::turn),
            column("due_at", Work::dueAt),
            column("expires_at", Work::expiresAt),
            column("group_id", Work::group),
            column("ordering_key", WorkRows::orderingKeyOf),
            column("place", WorkRows::placeOf),
            column("user_id", work -> work.person().userId()),
            column("address_hashes", WorkRows::hashesOf),
            column("data", Work::data),
            column("payload", Work::payload));

    private WorkRows() {}

    private static CopyColumn<Placed> column(String name, Function<Work, @Nullable Object> value) {
        return new CopyColumn<>(name, placed -> value.apply(placed.work()));
    }

    static @Nullable UUID orderingKeyOf(Work work) {
        return work.place() == null ? null : work.place().orderingKey();
    }

    static @Nullable Long placeOf(Work work) {
        return work.place() == null ? null : work.place().number();
    }

    static @Nullable String hashesOf(Work work) {
        List<String> hashes = work.person().addressHashes();
        return hashes.isEmpty() ? null : String.join(" ", hashes);
    }

    /** For rows that are all of one lane. */
    static RowMapper<Work> mapper(Lane lane, JdbcClient jdbc) {
        return Row.mapper(row -> read(row, lane, null, jdbc));
    }

    static RowMapper<Work> mapperWithLease(JdbcClient jdbc) {
        return Row.mapper(row -> {
            String account = row.textOrNull("account");
            Lease lease = account == null ? null : new Lease(row.bigint("lease"), account, row.instant("claimed_at"));
            return read(row, Lane.parse(row.text("lane")), lease, jdbc);
        });
    }

    private static Work read(Row row, Lane lane, @Nullable Lease lease, JdbcClient jdbc) throws SQLException {
        UUID id = row.id("id");
        UUID orderingKey = row.idOrNull("ordering_key");
        String hashes = row.textOrNull("address_hashes");
        return new Work(
                id,
                lane,
                row.text("tenant"),
                row.textOrNull("route"),
                !row.isNull("turn"),
                row.instantOrNull("due_at"),
                row.instantOrNull("expires_at"),
                row.idOrNull("group_id"),
                orderingKey == null ? null : new Work.Place(orderingKey, row.bigint("place")),
                new Work.Person(row.textOrNull("user_id"), hashes == null ? List.of() : List.of(hashes.split(" ", -1))),
                row.text("data"),
                row.isNull("payload_size") ? null : PAYLOAD.read(row, id, jdbc),
                lease);
    }
}
