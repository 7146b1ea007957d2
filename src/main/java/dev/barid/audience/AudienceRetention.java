package dev.barid.audience;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes old audiences. An audience stays for as long as any campaign that used it, so one in regular use stays. */
@Component
public class AudienceRetention {
    private final JdbcClient jdbc;
    private final AudienceStore store;

    AudienceRetention(JdbcClient jdbc, AudienceStore store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    /** Joins the caller's transaction. It locks first, so that it cannot miss a campaign that is being accepted. */
    public void remove(List<UUID> ids) {
        List<UUID> locked =
                idsOf("SELECT id FROM audience WHERE id = ANY(:ids) AND remove_at IS NULL FOR UPDATE SKIP LOCKED", ids);
        store.discard(idsOf(
                "SELECT id FROM unnest(:ids::uuid[]) AS id WHERE NOT EXISTS (SELECT FROM campaign WHERE audience_id = id OFFSET 0)",
                locked));
    }

    private List<UUID> idsOf(String sql, List<UUID> among) {
        return jdbc.sql(sql)
                .param("ids", SqlArrays.ids(among))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }
}
