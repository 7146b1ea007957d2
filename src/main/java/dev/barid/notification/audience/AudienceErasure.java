package dev.barid.notification.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.notification.Member;
import dev.barid.notification.SharedContent;
import dev.barid.notification.audience.AudienceChunks.Chunk;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.recipient.erasure.Erased;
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

    public static final Place START = AudienceChunks.before(Ids.BEFORE_ALL);

    private static final int AUDIENCES_AT_ONCE = 50;

    private record Listed(UUID id, boolean importing) {}

    private final JdbcClient jdbc;
    private final AudienceChunks chunks;
    private final SharedContent content;

    AudienceErasure(JdbcClient jdbc, AudienceChunks chunks, SharedContent content) {
        this.jdbc = jdbc;
        this.chunks = chunks;
        this.content = content;
    }

    /**
     * A few chunks, in the caller's transaction. Returns the place to go on from, or nothing at the end. It is the same
     * place while the next audience is still being imported.
     */
    public Optional<Place> erase(Erased erased, Place after) {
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
        AudienceChunks.Batch read = chunks.after(ids, after);
        List<Chunk> changed = AudienceChunks.changed(
                read.chunks(),
                chunk -> Member.without(
                        contact -> erased.reaches(chunk.first().audienceId(), contact), chunk.members()));
        if (!changed.isEmpty()) {
            replace(changed);
        }
        UUID last = ids.get(ids.size() - 1);
        return read.next()
                .or(() -> Optional.of(AudienceChunks.before(
                        new UUID(last.getMostSignificantBits(), last.getLeastSignificantBits() + 1))));
    }

    private List<Listed> list(Erased erased, UUID from) {
        return jdbc.sql("""
                        SELECT id, content IS NULL AND remove_at > now() AS importing FROM audience
                        WHERE tenant = ? AND id >= ? AND id < ? ORDER BY id LIMIT ?
                        """)
                .params(erased.tenant(), from, erased.before(), AUDIENCES_AT_ONCE)
                .query(Row.mapper(row -> new Listed(row.id("id"), row.flag("importing"))))
                .list();
    }

    private void replace(List<Chunk> changed) {
        Map<UUID, UUID> campaigns = lockCampaignsOf(
                changed.stream().map(chunk -> chunk.first().audienceId()).collect(toSet()));
        chunks.save(changed);
        Set<UUID> emptied = changed.stream()
                .filter(chunk -> !chunk.namesAnyone())
                .map(chunk -> chunk.first().audienceId())
                .distinct()
                .filter(this::namesNobody)
                .collect(toSet());
        content.forgetWithRecipients(campaigns.keySet().stream()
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
                .param("ids", Columns.ids(audiences))
                .query(Row.toMap(row -> row.id("id"), row -> row.id("audience_id")));
    }

    /** False for a large audience, whose shared parameters are no one person's. */
    private boolean namesNobody(UUID audience) {
        AudienceChunks.Batch first = chunks.after(List.of(audience), START);
        return first.next().isEmpty() && first.chunks().stream().noneMatch(Chunk::namesAnyone);
    }
}
