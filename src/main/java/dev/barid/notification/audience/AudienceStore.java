package dev.barid.notification.audience;

import dev.barid.notification.Member;
import dev.barid.platform.Json;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.LargeColumn;
import dev.barid.platform.database.Row;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.RecentErasures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import tools.jackson.databind.util.RawValue;

/** Members lie in sealed chunks, by zone: a million are two thousand rows, and a zone's cursor is one number. */
@Component
public class AudienceStore {
    /** What is left of an import that died is removed after this long. */
    private static final String ABANDONED = "now() + interval '1 hour'";

    private static final LargeColumn MEMBERS = new LargeColumn("audience_chunk", "members");
    private static final int CHUNKS_REMOVED_AT_ONCE = 200;

    /** @param members each as JSON */
    record Chunk(Place first, List<RawValue> members) {}

    /**
     * A chunk that is not opened yet.
     *
     * @param members from the place that was asked for to the chunk's end; none if it is discarded meanwhile
     */
    public record Stored(int size, Supplier<List<Member>> members) {}

    /** @param small null if the members are too large to be read with a set */
    private record Found(Place first, @Nullable Sealed small, String tenant, boolean owned, Set<Integer> optedOut) {}

    private final JdbcClient jdbc;
    private final Vault vault;
    private final RecentErasures erasures;

    AudienceStore(JdbcClient jdbc, Vault vault, RecentErasures erasures) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.erasures = erasures;
    }

    /** Nobody can find it until it is kept. */
    void begin(UUID id, String tenant) {
        jdbc.sql("INSERT INTO audience (id, tenant, remove_at) VALUES (?, ?, " + ABANDONED + ")")
                .params(id, tenant)
                .update();
    }

    void add(UUID id, List<Chunk> chunks) {
        jdbc.sql("WITH alive AS (UPDATE audience SET remove_at = " + ABANDONED + """
                 WHERE id = :id AND remove_at > now() RETURNING id)
                INSERT INTO audience_chunk (audience_id, zone, first, members)
                SELECT * FROM alive, unnest(:zones::text[], :firsts::int[], :members::bytea[])
                """)
                .param("id", id)
                .params(Columns.of(chunks)
                        .add("zones", chunk -> chunk.first().zone())
                        .add("firsts", chunk -> chunk.first().position())
                        .addSealed("members", chunk -> vault.seal(id, chunk.members()))
                        .arrays())
                .update();
    }

    public void keep(Audience audience) {
        int found = jdbc.sql(
                        "UPDATE audience SET content = ?::json, remove_at = NULL WHERE id = ? AND remove_at > now()")
                .params(Json.text(audience), audience.id())
                .update();
        Assert.state(found == 1, "The import stalled for so long that its audience was removed");
    }

    /** Within a transaction, it cannot be discarded until that ends. */
    public Optional<Audience> find(String tenant, UUID id) {
        return jdbc.sql("SELECT content FROM audience WHERE id = ? AND tenant = ? AND remove_at IS NULL FOR SHARE")
                .params(id, tenant)
                .query(Row.mapper(row -> row.json("content", Audience.class)))
                .optional();
    }

    /** The chunk that holds each place. */
    public Map<Place, Stored> chunksAt(Collection<Place> places) {
        return jdbc.sql("""
                SELECT place.*, chunk.*, (SELECT to_json(opted_out) FROM audience WHERE id = audience_id) AS opted_out,
                       (SELECT tenant FROM audience WHERE id = audience_id) AS tenant,
                       EXISTS (SELECT FROM campaign WHERE audience_id = place.audience_id AND owns_audience) AS owned
                FROM unnest(:audiences::uuid[], :zones::text[], :positions::int[]) AS place(audience_id, zone, position), LATERAL (
                    SELECT first, %s FROM audience_chunk
                    WHERE audience_id = place.audience_id AND zone = place.zone AND first <= place.position
                    ORDER BY first DESC LIMIT 1) AS chunk
                """.formatted(MEMBERS.select()))
                .params(Columns.of(places)
                        .add("audiences", Place::audienceId)
                        .add("zones", Place::zone)
                        .add("positions", Place::position)
                        .arrays())
                .query(Row.toMap(
                        row -> new Place(row.id("audience_id"), row.text("zone"), row.integer("position")), row -> {
                            var chunk = new Found(
                                    new Place(row.id("audience_id"), row.text("zone"), row.integer("first")),
                                    row.sealedOrNull("members"),
                                    row.text("tenant"),
                                    row.flag("owned"),
                                    Set.copyOf(List.of(row.json("opted_out", Integer[].class))));
                            int position = row.integer("position");
                            return new Stored(row.integer("members_size"), () -> open(chunk, position));
                        }));
    }

    private List<Member> open(Found chunk, int position) {
        Place first = chunk.first();
        return withoutErased(
                chunk,
                Optional.ofNullable(chunk.small())
                        .or(() -> jdbc.sql(
                                        "SELECT members FROM audience_chunk WHERE audience_id = ? AND zone = ? AND first = ?")
                                .params(first.audienceId(), first.zone(), first.position())
                                .query(Row.mapper(row -> row.sealed("members")))
                                .optional())
                        .stream()
                        .flatMap(members -> Stream.of(vault.open(first.audienceId(), members, Member[].class)))
                        .skip((long) position - first.position())
                        .map(member -> chunk.optedOut().contains(member.row()) ? member.asOptedOut() : member)
                        .toList());
    }

    /**
     * A notification may name an audience that an erasure has yet to reach. One that owns its audience is as old as
     * that, and so is stopped by the erasure itself.
     */
    private List<Member> withoutErased(Found chunk, List<Member> members) {
        if (chunk.owned()) {
            return members;
        }
        Predicate<Contact> erased = erasures.stillIn(
                chunk.first().audienceId(),
                chunk.tenant(),
                members.stream().map(Member::contact).toList());
        return Member.without(erased, members);
    }

    /** A chunk at a time. It ends early if the audience is discarded meanwhile. */
    public void forEachChunk(Audience audience, BiConsumer<Place, List<Member>> reader) {
        audience.zones().forEach((zone, size) -> {
            var place = new Place(audience.id(), zone, 0);
            while (place.position() < size) {
                Stored chunk = chunksAt(List.of(place)).get(place);
                List<Member> members =
                        chunk == null ? List.of() : chunk.members().get();
                if (members.isEmpty()) {
                    return;
                }
                reader.accept(place, members);
                place = place.plus(members.size());
            }
        });
    }

    void discardUnlessKept(UUID id) {
        jdbc.sql("UPDATE audience SET remove_at = now() WHERE id = ? AND remove_at IS NOT NULL")
                .param(id)
                .update();
    }

    /** A small audience's members go at once, and a large one's by {@link #removeDiscarded}. */
    public void discard(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            jdbc.sql("UPDATE audience SET remove_at = now() WHERE id = ANY(:ids)")
                    .param("ids", Columns.ids(ids))
                    .update();
            removeChunks(ids);
        }
    }

    public void removeDiscarded() {
        List<UUID> ids = jdbc.sql("SELECT id FROM audience WHERE remove_at <= now() LIMIT 1000")
                .query(Row.mapper(row -> row.id("id")))
                .list();
        if (ids.isEmpty()) {
            return;
        }
        int removed;
        do {
            removed = removeChunks(ids);
        } while (removed == CHUNKS_REMOVED_AT_ONCE);
        jdbc.sql(
                        "DELETE FROM audience WHERE id = ANY(:ids) AND NOT EXISTS (SELECT FROM audience_chunk WHERE audience_id = id)")
                .param("ids", Columns.ids(ids))
                .update();
    }

    private int removeChunks(Collection<UUID> ids) {
        return jdbc.sql("""
                DELETE FROM audience_chunk WHERE ctid = ANY(ARRAY(
                    SELECT ctid FROM audience_chunk WHERE audience_id = ANY(:ids) LIMIT :most FOR UPDATE SKIP LOCKED))
                """)
                .param("ids", Columns.ids(ids))
                .param("most", CHUNKS_REMOVED_AT_ONCE)
                .update();
    }
}
