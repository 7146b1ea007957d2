package dev.barid.campaign;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A slice's row is locked while it is expanded, and is deleted by the commit that stores its deliveries. */
@Component
class SliceStore {
    private final JdbcClient jdbc;

    SliceStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(List<Slice> slices) {
        jdbc.sql("""
                INSERT INTO campaign_slice (id, members, notification_id, zone, audience_id, position, size, start, spread_millis, passed)
                SELECT * FROM unnest(:slices::uuid[], :members::int[], :ids::uuid[], :zones::text[], :audiences::uuid[], :positions::int[],
                                     :sizes::int[], :starts::timestamptz[], :spreads::bigint[], :passed::boolean[])
                """)
                .params(SqlArrays.of(slices).addIds("slices", Slice::id).add("members", Slice::members))
                .params(CampaignStore.columnsOf(slices.stream().map(Slice::from).toList()))
                .update();
    }

    /** Deletes and returns them. */
    List<Slice> take(List<UUID> ids) {
        return jdbc.sql("DELETE FROM campaign_slice WHERE id = ANY(:ids) RETURNING *")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> new Slice(row.id("id"), CampaignStore.cursor(row), row.integer("members"))))
                .list();
    }

    /** For each slice, after how many of its members a chunk of the audience begins, in rising order and from 0. */
    Map<Slice, List<Integer>> chunkStartsIn(List<Slice> slices) {
        return jdbc.sql("""
                        SELECT number, start FROM unnest(:audiences::uuid[], :zones::text[], :positions::int[], :members::int[])
                            WITH ORDINALITY AS slice(audience, zone_name, position, length, number), LATERAL (
                            SELECT 0 AS start UNION ALL SELECT first - position FROM audience_chunk
                            WHERE audience_id = audience AND zone = zone_name AND first > position AND first < position + length) AS found
                        ORDER BY 1, 2
                        """)
                .params(CampaignStore.columnsOf(slices.stream().map(Slice::from).toList()))
                .params(SqlArrays.of(slices).add("members", Slice::members))
                .query(Row.toGroups(row -> slices.get(row.integer("number") - 1), row -> row.integer("start")));
    }

    /** How many members each campaign has in slices. One with none has no entry. */
    Map<UUID, Integer> membersOf(Collection<UUID> campaigns) {
        return jdbc.sql("""
                        SELECT notification_id, sum(members)::int AS members FROM campaign_slice
                        WHERE notification_id = ANY(:ids) GROUP BY notification_id
                        """)
                .param("ids", SqlArrays.ids(campaigns))
                .query(Row.toMap(row -> row.id("notification_id"), row -> row.integer("members")));
    }

    /** Waits for those that are being expanded, and holds the others back. Lock the notification first, so that none is added. */
    void lockAllOf(UUID campaign) {
        jdbc.sql("SELECT FROM campaign_slice WHERE notification_id = ? ORDER BY id FOR UPDATE")
                .param(campaign)
                .query()
                .listOfRows();
    }
}
