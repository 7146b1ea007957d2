package dev.barid.retention;

import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes old campaigns that nobody approved or cancelled. They have no deliveries; their audiences go later. */
@Component
class HeldCampaignRetention {
    private final JdbcClient jdbc;

    HeldCampaignRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Removes those of the given campaigns that are still held. */
    void remove(List<UUID> ids) {
        jdbc.sql("""
                        WITH held AS (DELETE FROM notification WHERE id = ANY(:ids) AND control = 'HELD' RETURNING id),
                             counts AS (DELETE FROM tally USING held WHERE notification_id = held.id),
                             cursors AS (DELETE FROM campaign_cursor USING held WHERE notification_id = held.id)
                        DELETE FROM campaign USING held WHERE notification_id = held.id
                        """).param("ids", SqlArrays.ids(ids)).update();
    }
}
