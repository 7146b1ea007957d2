package dev.barid.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Json;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.tabular.model.Column;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Wipes the secret columns of audiences whose campaigns have all created their deliveries. */
@Component
public class SecretColumnStore {
    private static final int BATCH_SIZE = 1_000;

    public record FinishedCampaign(NotificationHeader header, UUID audienceId) {}

    private enum Outcome {
        NO_SUCH_COLUMN,
        IN_USE,
        WITHDRAWN
    }

    private final AudienceChunkStore chunks;
    private final JdbcClient jdbc;
    private final Database database;

    SecretColumnStore(AudienceChunkStore chunks, JdbcClient jdbc, Database database) {
        this.chunks = chunks;
        this.jdbc = jdbc;
        this.database = database;
    }

    public List<FinishedCampaign> toWipe() {
        return jdbc.sql("""
                        SELECT notification.*, notification_id, audience_id FROM campaign AS used JOIN notification ON id = notification_id
                        WHERE finished_at IS NOT NULL AND NOT owns_audience AND NOT secrets_wiped
                        AND NOT EXISTS (SELECT FROM campaign WHERE audience_id = used.audience_id AND finished_at IS NULL)
                        LIMIT ?
                        """)
                .param(BATCH_SIZE)
                .query(Row.mapper(row -> new FinishedCampaign(NotificationStore.header(row), row.id("audience_id"))))
                .list();
    }

    /**
     * First removes the columns from the audience's list, so that no new campaign can rely on them, and then rewrites
     * the members. It does nothing if another campaign has started meanwhile.
     */
    public void wipe(
            FinishedCampaign campaign, Set<String> secretParams, UnaryOperator<AudienceMember> withoutSecrets) {
        Set<String> columns = secretParams.stream().map(Column::normalize).collect(toSet());
        Outcome outcome = database.inTransaction(Pool.BACKGROUND, () -> withdraw(campaign.audienceId(), columns));
        if (outcome == Outcome.WITHDRAWN) {
            chunks.rewrite(
                    campaign.header().tenant(),
                    campaign.audienceId(),
                    members -> members.stream().map(withoutSecrets).toList());
        }
        if (outcome != Outcome.IN_USE) {
            jdbc.sql("UPDATE campaign SET secrets_wiped = true WHERE notification_id = ?")
                    .param(campaign.header().notificationId())
                    .update();
        }
    }

    /** The lock waits for a campaign that is being accepted. */
    private Outcome withdraw(UUID id, Set<String> columns) {
        Optional<Audience> wiped = jdbc.sql(
                        "SELECT content FROM audience WHERE id = ? AND remove_at IS NULL FOR UPDATE")
                .param(id)
                .query(Row.mapper(row -> row.json("content", Audience.class).without(columns)))
                .optional()
                .filter(audience -> !Collections.disjoint(audience.wiped(), columns));
        if (wiped.isEmpty()) {
            return Outcome.NO_SUCH_COLUMN;
        }
        int changed = jdbc.sql("""
                        UPDATE audience SET content = ?::json
                        WHERE id = ? AND NOT EXISTS (SELECT FROM campaign WHERE audience_id = id AND finished_at IS NULL)
                        """).params(Json.text(wiped.get()), id).update();
        return changed == 0 ? Outcome.IN_USE : Outcome.WITHDRAWN;
    }
}
