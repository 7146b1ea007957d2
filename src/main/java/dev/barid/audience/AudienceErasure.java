package dev.barid.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.audience.AudienceChunkStore.Chunk;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.recipient.erasure.ErasureBatch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes erased people from a tenant's audiences. Members are not indexed, so it decrypts every chunk. */
@Component
public class AudienceErasure {
    public static final AudienceOffset START = AudienceChunkStore.startOf(Ids.MIN);

    private static final int BATCH_SIZE = 50;

    private record Listed(UUID id, boolean importing) {}

    private final JdbcClient jdbc;
    private final AudienceChunkStore chunks;
    private final SharedContentErasure content;

    AudienceErasure(JdbcClient jdbc, AudienceChunkStore chunks, SharedContentErasure content) {
        this.jdbc = jdbc;
        this.chunks = chunks;
        this.content = content;
    }

    /**
     * Erases a few chunks in the caller's transaction. Returns the offset to continue after, or empty at the end. It
     * returns the same offset while the next audience is still being imported.
     */
    public Optional<AudienceOffset> erase(ErasureBatch erased, AudienceOffset after) {
        List<Listed> listed = list(erased, after.audienceId());
        if (listed.isEmpty()) {
            return Optional.empty();
        }
        List<UUID> ids = listed.stream()
                .takeWhile(audience -> !audience.importing())
                .map(Listed::id)
                .toList();
        if (ids.isEmpty()) {
            return Optional.of(after);
        }
        chunks.lock(erased.tenant());
        AudienceChunkStore.Batch batch = chunks.readAfter(ids, after);
        List<Chunk> changed = AudienceChunkStore.changed(
                batch.chunks(),
                chunk -> AudienceMember.blankErased(
                        contact -> erased.covers(chunk.first().audienceId(), contact), chunk.members()));
        if (!changed.isEmpty()) {
            replace(changed);
        }
        UUID last = ids.get(ids.size() - 1);
        return batch.next()
                .or(() -> Optional.of(AudienceChunkStore.startOf(
                        new UUID(last.getMostSignificantBits(), last.getLeastSignificantBits() + 1))));
    }

    private List<Listed> list(ErasureBatch erased, UUID from) {
        return jdbc.sql("""
                        SELECT id, content IS NULL AND remove_at > now() AS importing FROM audience
                        WHERE tenant = ? AND id >= ? AND id < ? ORDER BY id LIMIT ?
                        """)
                .params(erased.tenant(), from, erased.before(), BATCH_SIZE)
                .query(Row.mapper(row -> new Listed(row.id("id"), row.bool("importing"))))
                .list();
    }

    private void replace(List<Chunk> changed) {
        Map<UUID, UUID> campaigns = lockCampaignsOf(
                changed.stream().map(chunk -> chunk.first().audienceId()).collect(toSet()));
        chunks.save(changed);
        Set<UUID> emptied = changed.stream()
                .filter(chunk -> !chunk.identifiesAnyone())
                .map(chunk -> chunk.first().audienceId())
                .distinct()
                .filter(this::isFullyErased)
                .collect(toSet());
        content.eraseWithRecipients(campaigns.keySet().stream()
                .filter(id -> emptied.contains(campaigns.get(id)))
                .toList());
    }

    /** Returns each campaign's audience. The locks wait for the running expansions, which have read the old chunks. */
    private Map<UUID, UUID> lockCampaignsOf(Set<UUID> audiences) {
        Map<UUID, UUID> campaigns = jdbc.sql("""
                        SELECT id, (SELECT audience_id FROM campaign WHERE notification_id = id) FROM notification
                        WHERE id = ANY(ARRAY(SELECT notification_id FROM campaign WHERE audience_id = ANY(:ids)))
                        ORDER BY id FOR UPDATE
                        """)
                .param("ids", SqlArrays.ids(audiences))
                .query(Row.toMap(row -> row.id("id"), row -> row.id("audience_id")));
        jdbc.sql("SELECT FROM campaign_slice WHERE notification_id = ANY(:ids) ORDER BY id FOR UPDATE")
                .param("ids", SqlArrays.ids(campaigns.keySet()))
                .query()
                .listOfRows();
        return campaigns;
    }

    /** Always false for a large audience, whose shared parameters are not one person's data. */
    private boolean isFullyErased(UUID audience) {
        AudienceChunkStore.Batch first = chunks.readAfter(List.of(audience), START);
        return first.next().isEmpty() && first.chunks().stream().noneMatch(Chunk::identifiesAnyone);
    }
}
