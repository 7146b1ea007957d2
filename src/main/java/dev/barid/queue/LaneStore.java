package dev.barid.queue;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds the ready work of lanes. No statement reads more than it returns, but for the rows that are claimed. */
@Component
public class LaneStore {
    /** What a poll finds in a lane. */
    public record Status(Lane lane, boolean hasReady, boolean hasDue, boolean hasLeases) {}

    private final JdbcClient jdbc;

    LaneStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** One statement, as an idle hub asks several times a second. It leaves out the lanes that hold nothing of note. */
    public List<Status> poll(Collection<Lane> lanes, Instant now) {
        return jdbc.sql("""
                        SELECT * FROM (
                            SELECT wanted,
                                   (SELECT turn FROM work WHERE lane = wanted AND turn IS NOT NULL AND lease IS NULL
                                    ORDER BY route, tenant, turn LIMIT 1) IS NOT NULL AS ready,
                                   (SELECT min(due_at) FROM work WHERE lane = wanted AND due_at <= :now) IS NOT NULL AS due,
                                   wanted = ANY(ARRAY(SELECT DISTINCT lane FROM lease)) AS leases
                            FROM unnest(:lanes::text[]) AS wanted OFFSET 0) AS found
                        WHERE ready OR due OR leases
                        """)
                .param("lanes", lanes.stream().map(Lane::toString).toArray(String[]::new))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> new Status(
                        Lane.parse(row.text("wanted")), row.bool("ready"), row.bool("due"), row.bool("leases"))))
                .list();
    }

    /** Skips through the index from flow to flow, so the cost does not grow with the backlog. */
    public List<Flow> flows(Lane lane) {
        return inLane(lane, """
                        WITH RECURSIVE flow AS (
                            (SELECT route, tenant, turn FROM work WHERE lane = :lane AND turn IS NOT NULL AND lease IS NULL
                             ORDER BY route, tenant, turn LIMIT 1)
                            UNION ALL
                            SELECT following.* FROM flow, LATERAL (
                                -- Each branch starts beyond the flow. A comparison of rows would walk through it.
                                (SELECT route, tenant, turn FROM work WHERE lane = :lane AND turn IS NOT NULL AND lease IS NULL
                                     AND route = flow.route AND tenant > flow.tenant ORDER BY tenant, turn LIMIT 1)
                                UNION ALL
                                (SELECT route, tenant, turn FROM work WHERE lane = :lane AND turn IS NOT NULL AND lease IS NULL
                                     AND route > flow.route ORDER BY route, tenant, turn LIMIT 1)
                                LIMIT 1) AS following)
                        SELECT * FROM flow
                        """)
                .query(Row.mapper(
                        row -> new Flow(FairnessKey.parse(row.text("route"), row.text("tenant")), row.bigint("turn"))))
                .list();
    }

    /** Locks up to so many rows of each flow, in their turn. It skips what others have locked. */
    public List<Work> lockNext(Lane lane, Map<Flow, Integer> rows) {
        return lock(lane, rows, "turn, id");
    }

    /** It sorts all that is ready, so it is for probes only. */
    public List<Work> lockNewest(Lane lane, Map<Flow, Integer> rows) {
        return lock(lane, rows, "id::text DESC");
    }

    private List<Work> lock(Lane lane, Map<Flow, Integer> rows, String order) {
        return inLane(lane, """
                        SELECT next.* FROM unnest(:routes::text[], :tenants::text[], :heads::bigint[], :rows::int[])
                            AS flow(accounts, owner, head, quota), LATERAL (
                            SELECT %s FROM work
                            WHERE lane = :lane AND route = accounts AND tenant = owner AND turn >= head AND lease IS NULL
                            ORDER BY %s LIMIT quota FOR UPDATE SKIP LOCKED) AS next
                        """.formatted(WorkRows.COLUMNS, order))
                .params(SqlArrays.of(rows.entrySet())
                        .add("routes", flow -> flow.getKey().key().route())
                        .add("tenants", flow -> flow.getKey().key().tenant())
                        .add("heads", flow -> flow.getKey().head())
                        .add("rows", Map.Entry::getValue))
                .query(WorkRows.mapper(lane, jdbc))
                .list();
    }

    /** For each ordering key, the work that may go. */
    public Set<UUID> firstInOrder(Collection<UUID> orderingKeys) {
        return jdbc.sql("""
                        SELECT first.id FROM unnest(:keys::uuid[]) AS wanted, LATERAL (
                            SELECT id FROM work WHERE ordering_key = wanted ORDER BY place LIMIT 1) AS first
                        """)
                .param("keys", SqlArrays.ids(orderingKeys))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    /** Rising numbers for {@link Work.Place}, whichever node asks. */
    public List<Long> nextPlaces(int count) {
        return jdbc.sql("SELECT nextval('place_in_line') FROM generate_series(1, ?) ORDER BY 1")
                .param(count)
                .query(Row.mapper(row -> row.bigint("nextval")))
                .list();
    }

    public LaneDepth depth(Lane lane) {
        return inLane(lane, """
                        SELECT count(*) AS ready, min(id::text)::uuid AS oldest,
                               (SELECT count(*) FROM lease, LATERAL (
                                    SELECT FROM work WHERE id = ANY(lease.work) AND work.lease = lease.id OFFSET 0) AS claimed
                                WHERE lane = :lane) AS sending
                        FROM (SELECT id FROM work WHERE lane = :lane AND turn IS NOT NULL AND lease IS NULL LIMIT :most) AS counted
                        """)
                .param("most", LaneDepth.MOST_COUNTED)
                .query(Row.mapper(row -> new LaneDepth(
                        row.bigint("ready"),
                        row.bigint("sending"),
                        Optional.ofNullable(row.idOrNull("oldest"))
                                .map(Ids::timeOf)
                                .orElse(null))))
                .single();
    }

    private JdbcClient.StatementSpec inLane(Lane lane, String sql) {
        return jdbc.sql(sql).param("lane", lane.toString());
    }
}
