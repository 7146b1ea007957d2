package dev.barid.notification.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.notification.Member;
import dev.barid.notification.SharedContent;
import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.recipient.erasure.Erased;
import java.util.ArrayList;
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

    public static final Place START = before(Ids.BEFORE_ALL);

    private static final int AUDIENCES_AT_ONCE = 50;
    private static final int CHUNKS_AT_ONCE = 20;

    private record Listed(UUID id, boolean importing) {}

    private record Chunk(Place first, List<Member> members) {

        boolean namesAnyone() {
            return members.stream().anyMatch(member -> member.contact().namesAnyone());
        }
    }

    private final JdbcClient jdbc;
    private final Vault vault;
    private final SharedContent content;

    AudienceErasure(JdbcClient jdbc, Vault vault, SharedContent content) {
        this.jdbc = jdbc;
        this.vault = vault;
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
        List<Chunk> chunks = chunksOf(ids, after);
        var changed = new ArrayList<Chunk>();
        for (Chunk chunk : chunks) {
            List<Member> members =
                    Member.without(contact -> erased.reaches(chunk.first().audienceId(), contact), chunk.members());
            if (!members.equals(chunk.members())) {
                changed.add(new Chunk(chunk.first(), members));
            }
        }
        if (!changed.isEmpty()) {
            replace(changed);
        }
        UUID last = ids.get(ids.size() - 1);
        return Optional.of(
                chunks.size() == CHUNKS_AT_ONCE
                        ? chunks.get(CHUNKS_AT_ONCE - 1).first()
                        : before(new UUID(last.getMostSignificantBits(), last.getLeastSignificantBits() + 1)));
    }

    private static Place before(UUID audience) {
        return new Place(audience, "", -1);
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

    /** Sorts the keys of a few chunks for each audience, and reads the members of only the first. */
    private List<Chunk> chunksOf(List<UUID> ids, Place after) {
        return jdbc.sql("""
                        SELECT chunk.* FROM unnest(:ids::uuid[]) AS wanted, LATERAL (
                            SELECT * FROM audience_chunk
                            WHERE audience_id = wanted
                            AND (zone, first) > (CASE WHEN wanted = :audience THEN :zone ELSE '' END,
                                                 CASE WHEN wanted = :audience THEN :first ELSE -1 END)
                            ORDER BY zone, first LIMIT :most) AS chunk
                        ORDER BY audience_id, zone, first LIMIT :most
                        """)
                .param("ids", Columns.ids(ids))
                .param("audience", after.audienceId())
                .param("zone", after.zone())
                .param("first", after.position())
                .param("most", CHUNKS_AT_ONCE)
                .query(Row.mapper(row -> new Chunk(
                        new Place(row.id("audience_id"), row.text("zone"), row.integer("first")),
                        List.of(vault.open(row.id("audience_id"), row.sealed("members"), Member[].class)))))
                .list();
    }

    private void replace(List<Chunk> changed) {
        Map<UUID, UUID> campaigns = lockCampaignsOf(
                changed.stream().map(chunk -> chunk.first().audienceId()).collect(toSet()));
        jdbc.sql("""
                        UPDATE audience_chunk AS stored SET members = changed.members
                        FROM unnest(:audiences::uuid[], :zones::text[], :firsts::int[], :members::bytea[]) AS changed(audience_id, zone, first, members)
                        WHERE (stored.audience_id, stored.zone, stored.first) = (changed.audience_id, changed.zone, changed.first)
                        """)
                .params(Columns.of(changed)
                        .add("audiences", chunk -> chunk.first().audienceId())
                        .add("zones", chunk -> chunk.first().zone())
                        .add("firsts", chunk -> chunk.first().position())
                        .addSealed("members", chunk -> vault.seal(chunk.first().audienceId(), chunk.members()))
                        .arrays())
                .update();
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
        List<Chunk> chunks = chunksOf(List.of(audience), START);
        return chunks.size() < CHUNKS_AT_ONCE && chunks.stream().noneMatch(Chunk::namesAnyone);
    }
}
