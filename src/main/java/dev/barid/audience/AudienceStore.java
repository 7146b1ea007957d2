package dev.barid.audience;

import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.ErasureFilter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import tools.jackson.databind.util.RawValue;

/**
 * Stores audiences as encrypted chunks of members, grouped by time zone. A million members are two thousand rows, and a
 * campaign's position in a zone is one number.
 */
@Component
public class AudienceStore {
    /** An import that stalls for this long counts as dead, and its rows are removed. */
    private static final String IMPORT_DEADLINE = "now() + interval '1 hour'";

    private static final LargeColumn MEMBERS = new LargeColumn("audience_chunk", "members");
    private static final int DELETE_BATCH_SIZE = 200;

    /** @param members each as JSON */
    record Chunk(AudienceOffset first, List<RawValue> members) {}

    /**
     * A chunk that is decrypted on demand.
     *
     * @param members from the requested offset to the chunk's end; empty if the audience was discarded meanwhile
     */
    public record LazyChunk(int size, Supplier<List<AudienceMember>> members) {}

    /** @param small the members, or null if they are too large to be read along with other chunks */
    private record StoredChunk(
            AudienceOffset first, @Nullable Encrypted small, String tenant, boolean owned, Set<Integer> optedOut) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final ErasureFilter erasures;

    AudienceStore(JdbcClient jdbc, FieldEncryptor encryptor, ErasureFilter erasures) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.erasures = erasures;
    }

    /** Starts an audience, which stays invisible until {@link #publish}. */
    void begin(UUID id, String tenant) {
        jdbc.sql("INSERT INTO audience (id, tenant, remove_at) VALUES (?, ?, " + IMPORT_DEADLINE + ")")
                .params(id, tenant)
                .update();
    }

    void add(UUID id, List<Chunk> chunks) {
        jdbc.sql("WITH alive AS (UPDATE audience SET remove_at = " + IMPORT_DEADLINE + """
                 WHERE id = :id AND remove_at > now() RETURNING id)
                INSERT INTO audience_chunk (audience_id, zone, first, members)
                SELECT * FROM alive, unnest(:zones::text[], :firsts::int[], :members::bytea[])
                """)
                .param("id", id)
                .params(SqlArrays.of(chunks)
                        .add("zones", chunk -> chunk.first().zone())
                        .add("firsts", chunk -> chunk.first().position())
                        .addEncrypted("members", chunk -> encryptor.encrypt(id, chunk.members())))
                .update();
    }

    /** Whether it is unpublished, and can be written to for a good while yet. */
    public boolean isBeingWritten(UUID id) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM audience WHERE id = ? AND remove_at > now() + interval '1 minute')")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    public void publish(Audience audience) {
        int found = jdbc.sql(
                        "UPDATE audience SET content = ?::json, remove_at = NULL WHERE id = ? AND remove_at > now()")
                .params(Json.text(audience), audience.id())
                .update();
        Assert.state(found == 1, "The import stalled for so long that its audience was removed");
    }

    /** Inside a transaction, this keeps the audience from being discarded until the transaction ends. */
    public Optional<Audience> find(String tenant, UUID id) {
        return jdbc.sql("SELECT content FROM audience WHERE id = ? AND tenant = ? AND remove_at IS NULL FOR SHARE")
                .params(id, tenant)
                .query(Row.mapper(row -> row.json("content", Audience.class)))
                .optional();
    }

    /** The chunk that holds each offset. */
    public Map<AudienceOffset, LazyChunk> chunksAt(Collection<AudienceOffset> offsets) {
        return jdbc.sql("""
                SELECT wanted.*, chunk.*, (SELECT to_json(opted_out) FROM audience WHERE id = audience_id) AS opted_out,
                       (SELECT tenant FROM audience WHERE id = audience_id) AS tenant,
                       EXISTS (SELECT FROM campaign WHERE audience_id = wanted.audience_id AND owns_audience) AS owned
                FROM unnest(:audiences::uuid[], :zones::text[], :positions::int[]) AS wanted(audience_id, zone, position), LATERAL (
                    SELECT first, %s FROM audience_chunk
                    WHERE audience_id = wanted.audience_id AND zone = wanted.zone AND first <= wanted.position
                    ORDER BY first DESC LIMIT 1) AS chunk
                """.formatted(MEMBERS.select()))
                .params(SqlArrays.of(offsets)
                        .add("audiences", AudienceOffset::audienceId)
                        .add("zones", AudienceOffset::zone)
                        .add("positions", AudienceOffset::position))
                .query(Row.toMap(
                        row -> new AudienceOffset(row.id("audience_id"), row.text("zone"), row.integer("position")),
                        row -> {
                            var chunk = new StoredChunk(
                                    new AudienceOffset(row.id("audience_id"), row.text("zone"), row.integer("first")),
                                    row.encryptedOrNull("members"),
                                    row.text("tenant"),
                                    row.bool("owned"),
                                    Set.copyOf(List.of(row.json("opted_out", Integer[].class))));
                            int position = row.integer("position");
                            return new LazyChunk(row.integer("members_size"), () -> decrypt(chunk, position));
                        }));
    }

    private List<AudienceMember> decrypt(StoredChunk chunk, int position) {
        AudienceOffset first = chunk.first();
        Optional<Encrypted> stored = Optional.ofNullable(chunk.small()).or(() -> readLarge(first));
        List<AudienceMember> members = stored.stream()
                .flatMap(all -> Stream.of(encryptor.decrypt(first.audienceId(), all, AudienceMember[].class)))
                .skip((long) position - first.position())
                .map(member -> chunk.optedOut().contains(member.row()) ? member.asOptedOut() : member)
                .toList();
        // A new notification may use an older audience that a running erasure has not reached yet. A notification that
        // owns its audience is as old as the audience, so the erasure stops its deliveries anyway.
        if (chunk.owned()) {
            return members;
        }
        List<Contact> contacts = members.stream().map(AudienceMember::contact).toList();
        return AudienceMember.blankErased(
                erasures.awaitingErasureFrom(first.audienceId(), chunk.tenant(), contacts), members);
    }

    private Optional<Encrypted> readLarge(AudienceOffset first) {
        return jdbc.sql("SELECT members FROM audience_chunk WHERE audience_id = ? AND zone = ? AND first = ?")
                .params(first.audienceId(), first.zone(), first.position())
                .query(Row.mapper(row -> row.encrypted("members")))
                .optional();
    }

    /** Stops early if the audience is discarded meanwhile. */
    public void forEachChunk(Audience audience, BiConsumer<AudienceOffset, List<AudienceMember>> reader) {
        audience.zones().forEach((zone, size) -> {
            var offset = new AudienceOffset(audience.id(), zone, 0);
            while (offset.position() < size) {
                LazyChunk chunk = chunksAt(List.of(offset)).get(offset);
                List<AudienceMember> members =
                        chunk == null ? List.of() : chunk.members().get();
                if (members.isEmpty()) {
                    return;
                }
                reader.accept(offset, members);
                offset = offset.plus(members.size());
            }
        });
    }

    void discardUnlessPublished(UUID id) {
        jdbc.sql("UPDATE audience SET remove_at = now() WHERE id = ? AND remove_at IS NOT NULL")
                .param(id)
                .update();
    }

    /** Deletes a small audience's members at once, and leaves a large audience to {@link #removeDiscarded}. */
    public void discard(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            jdbc.sql("""
                            WITH unsaved AS (DELETE FROM saved_audience WHERE audience_id = ANY(:ids))
                            UPDATE audience SET remove_at = now() WHERE id = ANY(:ids)
                            """).param("ids", SqlArrays.ids(ids)).update();
            removeChunks(ids);
        }
    }

    /** Joins the caller's transaction. It locks first, so that it cannot miss a campaign that is being accepted. */
    public void discardIfNoCampaign(List<UUID> ids) {
        List<UUID> locked =
                idsOf("SELECT id FROM audience WHERE id = ANY(:ids) AND remove_at IS NULL FOR UPDATE SKIP LOCKED", ids);
        discard(idsOf(
                "SELECT id FROM unnest(:ids::uuid[]) AS id WHERE NOT EXISTS (SELECT FROM campaign WHERE audience_id = id OFFSET 0)",
                locked));
    }

    private List<UUID> idsOf(String sql, List<UUID> among) {
        return jdbc.sql(sql)
                .param("ids", SqlArrays.ids(among))
                .query(Row.mapper(row -> row.id("id")))
                .list();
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
        } while (removed == DELETE_BATCH_SIZE);
        jdbc.sql(
                        "DELETE FROM audience WHERE id = ANY(:ids) AND NOT EXISTS (SELECT FROM audience_chunk WHERE audience_id = id)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    private int removeChunks(Collection<UUID> ids) {
        return jdbc.sql("""
                DELETE FROM audience_chunk WHERE ctid = ANY(ARRAY(
                    SELECT ctid FROM audience_chunk WHERE audience_id = ANY(:ids) LIMIT :limit FOR UPDATE SKIP LOCKED))
                """)
                .param("ids", SqlArrays.ids(ids))
                .param("limit", DELETE_BATCH_SIZE)
                .update();
    }
}
