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

/** Takes erased people out of a tenant's audiences. No index leads into sealed chunks, so it opens each. */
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
     * A few chunks, in the caller's transaction. Returns the place to go on from, or nothing at the end. It is the same
     * place while the next audience is still being imported.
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
        AudienceChunkStore.Batch read = chunks.readAfter(ids, after);
        List<Chunk> changed = AudienceChunkStore.changed(
                read.chunks(),
                chunk -> AudienceMember.blankErased(
                        contact -> erased.covers(chunk.first().audienceId(), contact), chunk.members()));
        if (!changed.isEmpty()) {
            replace(changed);
        }
        UUID last = ids.get(ids.size() - 1);
        return read.next()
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

    /** Each with its audience. This waits for deliveries that are being made from the chunks as they were. */
    private Map<UUID, UUID> lockCampaignsOf(Set<UUID> audiences) {
        return jdbc.sql("""
                        SELECT id, (SELECT audience_id FROM campaign WHERE notification_id = id) FROM notification
                        WHERE id = ANY(ARRAY(SELECT notification_id FROM campaign WHERE audience_id = ANY(:ids) AND finished_at IS NULL))
                        ORDER BY id FOR UPDATE
                        """)
                .param("ids", SqlArrays.ids(audiences))
                .query(Row.toMap(row -> row.id("id"), row -> row.id("audience_id")));
    }

    /** False for a large audience, whose shared parameters are no one person's. */
    private boolean isFullyErased(UUID audience) {
        AudienceChunkStore.Batch first = chunks.readAfter(List.of(audience), START);
        return first.next().isEmpty() && first.chunks().stream().noneMatch(Chunk::identifiesAnyone);
    }
}
