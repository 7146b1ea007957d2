package dev.barid.notification.audience;

import dev.barid.notification.Member;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.Row;
import dev.barid.platform.memory.Batches;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Changes the members of stored audiences, a few chunks at a time. Each member keeps its place. */
@Component
public class AudienceChunks {
    private static final int AT_ONCE = 20;

    /** @param next the place to go on from, unless these are the last */
    record Batch(List<Chunk> chunks, Optional<Place> next) {}

    private record Found(Chunk chunk, int candidates) {}

    record Chunk(Place first, List<Member> members) {
        boolean namesAnyone() {
            return members.stream().anyMatch(member -> member.contact().namesAnyone());
        }
    }

    private final JdbcClient jdbc;
    private final Vault vault;
    private final Database database;

    AudienceChunks(JdbcClient jdbc, Vault vault, Database database) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.database = database;
    }

    /** The whole audience, in many transactions. */
    public void rewrite(String tenant, UUID audience, UnaryOperator<List<Member>> change) {
        Optional<Place> next = Optional.of(before(audience));
        while (next.isPresent()) {
            Place after = next.get();
            next = database.inTransaction(Pool.BACKGROUND, () -> {
                lock(tenant);
                Batch batch = after(List.of(audience), after);
                save(changed(batch.chunks(), chunk -> change.apply(chunk.members())));
                return batch.next();
            });
        }
    }

    /** Until the transaction ends, so that one change cannot bring back what another has removed. */
    void lock(String tenant) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid audiences'), hashtext(?))")
                .param(tenant)
                .query()
                .listOfRows();
    }

    static Place before(UUID audience) {
        return new Place(audience, "", -1);
    }

    /** Only those chunks that the change makes a difference to. */
    static List<Chunk> changed(List<Chunk> chunks, Function<Chunk, List<Member>> change) {
        return chunks.stream()
                .flatMap(chunk ->
                        Stream.of(new Chunk(chunk.first(), change.apply(chunk))).filter(made -> !made.equals(chunk)))
                .toList();
    }

    /** Sorts the keys of a few chunks for each audience, and reads the members of only as many as fit in a batch. */
    Batch after(List<UUID> ids, Place after) {
        List<Found> found = jdbc.sql("""
                        WITH candidate AS (
                            SELECT chunk.* FROM unnest(:ids::uuid[]) AS wanted, LATERAL (
                                SELECT * FROM audience_chunk
                                WHERE audience_id = wanted
                                AND (zone, first) > (CASE WHEN wanted = :audience THEN :zone ELSE '' END,
                                                     CASE WHEN wanted = :audience THEN :first ELSE -1 END)
                                ORDER BY zone, first LIMIT :most) AS chunk
                            ORDER BY audience_id, zone, first LIMIT :most)
                        SELECT * FROM (
                            SELECT *, count(*) OVER () AS candidates,
                                   sum(octet_length(members)) OVER (ORDER BY audience_id, zone, first) - octet_length(members) AS bytes_before
                            FROM candidate) AS sized
                        WHERE bytes_before < :bytes ORDER BY audience_id, zone, first
                        """)
                .param("bytes", Batches.STORED_BYTES)
                .param("ids", Columns.ids(ids))
                .param("audience", after.audienceId())
                .param("zone", after.zone())
                .param("first", after.position())
                .param("most", AT_ONCE)
                .query(Row.mapper(row -> new Found(
                        new Chunk(
                                new Place(row.id("audience_id"), row.text("zone"), row.integer("first")),
                                List.of(vault.open(row.id("audience_id"), row.sealed("members"), Member[].class))),
                        row.integer("candidates"))))
                .list();
        List<Chunk> chunks = found.stream().map(Found::chunk).toList();
        boolean more = found.size() == AT_ONCE || found.stream().anyMatch(one -> one.candidates() > found.size());
        return new Batch(
                chunks, more ? Optional.of(chunks.get(chunks.size() - 1).first()) : Optional.empty());
    }

    void save(List<Chunk> changed) {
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
    }
}
