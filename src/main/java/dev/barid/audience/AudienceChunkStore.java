package dev.barid.audience;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.Batches;
import dev.barid.notification.model.AudienceMember;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Rewrites the members of stored audiences, a few chunks at a time. Each member keeps its position. */
@Component
public class AudienceChunkStore {
    private static final int BATCH_SIZE = 20;

    /** @param next the offset to continue after; empty if these chunks are the last */
    record Batch(List<Chunk> chunks, Optional<AudienceOffset> next) {}

    private record Found(Chunk chunk, int candidates) {}

    record Chunk(AudienceOffset first, List<AudienceMember> members) {
        boolean identifiesAnyone() {
            return members.stream().anyMatch(member -> member.contact().identifiesAnyone());
        }
    }

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Database database;

    AudienceChunkStore(JdbcClient jdbc, FieldEncryptor encryptor, Database database) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.database = database;
    }

    /** Changes the whole audience, in one transaction for each batch of chunks. */
    public void rewrite(String tenant, UUID audience, UnaryOperator<List<AudienceMember>> change) {
        Optional<AudienceOffset> next = Optional.of(startOf(audience));
        while (next.isPresent()) {
            AudienceOffset after = next.get();
            next = database.inTransaction(Pool.BACKGROUND, () -> {
                lock(tenant);
                Batch batch = readAfter(List.of(audience), after);
                save(changed(batch.chunks(), chunk -> change.apply(chunk.members())));
                return batch.next();
            });
        }
    }

    /** Locks until the transaction ends, so that one rewrite cannot restore what another has removed. */
    public void lock(String tenant) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid audiences'), hashtext(?))")
                .param(tenant)
                .query()
                .listOfRows();
    }

    static AudienceOffset startOf(UUID audience) {
        return new AudienceOffset(audience, "", -1);
    }

    /** Applies the change, and returns only the chunks that differ. */
    static List<Chunk> changed(List<Chunk> chunks, Function<Chunk, List<AudienceMember>> change) {
        return chunks.stream()
                .flatMap(chunk -> Stream.of(new Chunk(chunk.first(), change.apply(chunk)))
                        .filter(result -> !result.equals(chunk)))
                .toList();
    }

    /** Sorts the keys of a few chunks of each audience, and then reads only as many chunks as fit in memory. */
    Batch readAfter(List<UUID> ids, AudienceOffset after) {
        List<Found> found = jdbc.sql("""
                        WITH candidate AS (
                            SELECT chunk.* FROM unnest(:ids::uuid[]) AS wanted, LATERAL (
                                SELECT * FROM audience_chunk
                                WHERE audience_id = wanted
                                AND (zone, first) > (CASE WHEN wanted = :audience THEN :zone ELSE '' END,
                                                     CASE WHEN wanted = :audience THEN :first ELSE -1 END)
                                ORDER BY zone, first LIMIT :limit) AS chunk
                            ORDER BY audience_id, zone, first LIMIT :limit)
                        SELECT * FROM (
                            SELECT *, count(*) OVER () AS candidates,
                                   sum(octet_length(members)) OVER (ORDER BY audience_id, zone, first) - octet_length(members) AS bytes_before
                            FROM candidate) AS sized
                        WHERE bytes_before < :bytes ORDER BY audience_id, zone, first
                        """)
                .param("bytes", Batches.MAX_STORED_BYTES)
                .param("ids", SqlArrays.ids(ids))
                .param("audience", after.audienceId())
                .param("zone", after.zone())
                .param("first", after.position())
                .param("limit", BATCH_SIZE)
                .query(Row.mapper(row -> new Found(
                        new Chunk(
                                new AudienceOffset(row.id("audience_id"), row.text("zone"), row.integer("first")),
                                List.of(encryptor.decrypt(
                                        row.id("audience_id"), row.encrypted("members"), AudienceMember[].class))),
                        row.integer("candidates"))))
                .list();
        List<Chunk> chunks = found.stream().map(Found::chunk).toList();
        boolean more = found.size() == BATCH_SIZE || found.stream().anyMatch(one -> one.candidates() > found.size());
        return new Batch(
                chunks, more ? Optional.of(chunks.get(chunks.size() - 1).first()) : Optional.empty());
    }

    void save(List<Chunk> changed) {
        jdbc.sql("""
                        UPDATE audience_chunk AS stored SET members = changed.members
                        FROM unnest(:audiences::uuid[], :zones::text[], :firsts::int[], :members::bytea[]) AS changed(audience_id, zone, first, members)
                        WHERE (stored.audience_id, stored.zone, stored.first) = (changed.audience_id, changed.zone, changed.first)
                        """)
                .params(SqlArrays.of(changed)
                        .add("audiences", chunk -> chunk.first().audienceId())
                        .add("zones", chunk -> chunk.first().zone())
                        .add("firsts", chunk -> chunk.first().position())
                        .addEncrypted(
                                "members",
                                chunk -> encryptor.encrypt(chunk.first().audienceId(), chunk.members())))
                .update();
    }
}
