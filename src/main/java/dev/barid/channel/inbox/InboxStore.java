package dev.barid.channel.inbox;

import static java.util.Comparator.comparing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Changes inboxes. Each change takes its inbox's next version, so lock the inbox first: versions then commit in order. */
@Component
class InboxStore {
    record NewMessage(AttemptId attempt, InboxOwner owner, Encrypted content) {}

    private final JdbcClient jdbc;

    InboxStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns when each inbox was last erased, if ever. {@code ON CONFLICT} locks a row even if it does not update it. */
    @CanIgnoreReturnValue
    Map<InboxOwner, Instant> lockOrCreate(Set<InboxOwner> owners) {
        var erased = new HashMap<InboxOwner, Instant>();
        jdbc.sql("""
                INSERT INTO inbox (owner, version)
                SELECT owner, 0 FROM unnest(:owners::text[]) AS owner ORDER BY owner
                ON CONFLICT (owner) DO UPDATE SET version = inbox.version WHERE inbox.erased_at IS NOT NULL
                RETURNING owner, erased_at
                """)
                .params(SqlArrays.of(owners).add("owners", InboxOwner::hash))
                .query(Row.toMap(
                        row -> new InboxOwner(row.text("owner")),
                        row -> Optional.ofNullable(row.instantOrNull("erased_at"))))
                .forEach((owner, at) -> at.ifPresent(time -> erased.put(owner, time)));
        return erased;
    }

    /** Returns the inbox's version, or nothing for an inbox that never had a message. */
    Optional<Long> lock(InboxOwner owner) {
        return jdbc.sql("SELECT version FROM inbox WHERE owner = :owner FOR UPDATE")
                .param("owner", owner.hash())
                .query(Row.mapper(row -> row.bigint("version")))
                .optional();
    }

    /** A message that is already stored stays as it is. */
    void add(List<NewMessage> messages, Instant now) {
        Map<String, Long> versions =
                versionsOf(messages.stream().map(NewMessage::owner).toList());
        List<NewMessage> inOrder = messages.stream()
                .sorted(comparing(message -> message.attempt().work(), Ids.ORDER))
                .toList();
        Map<String, List<Long>> added = jdbc.sql("""
                INSERT INTO inbox_message (delivery_id, attempt, owner, content, position, version, created_at)
                SELECT delivery_id, attempt, owner, content, version, version, :now
                FROM unnest(:deliveries::uuid[], :attempts::int[], :owners::text[], :contents::bytea[], :versions::bigint[])
                     AS arrival (delivery_id, attempt, owner, content, version)
                ON CONFLICT DO NOTHING
                RETURNING owner, version
                """)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(inOrder)
                        .add("deliveries", message -> message.attempt().work())
                        .add("attempts", message -> message.attempt().number())
                        .add("owners", message -> message.owner().hash())
                        .add(
                                "versions",
                                message -> versions.merge(message.owner().hash(), 1L, Long::sum))
                        .addEncrypted("contents", NewMessage::content))
                .query(Row.toGroups(row -> row.text("owner"), row -> row.bigint("version")));
        jdbc.sql("""
                INSERT INTO inbox (owner, version) SELECT * FROM unnest(:owners::text[], :versions::bigint[])
                ON CONFLICT (owner) DO UPDATE SET version = excluded.version
                """)
                .params(SqlArrays.of(added.entrySet())
                        .add("owners", Map.Entry::getKey)
                        .add("versions", own -> Collections.max(own.getValue())))
                .update();
    }

    /** By the owner's hash. */
    Map<String, Long> versionsOf(Collection<InboxOwner> owners) {
        return jdbc.sql("SELECT owner, version FROM inbox WHERE owner = ANY(:owners)")
                .params(SqlArrays.of(owners).add("owners", InboxOwner::hash))
                .query(Row.toMap(row -> row.text("owner"), row -> row.bigint("version")));
    }

    boolean holds(InboxOwner owner, UUID delivery) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM inbox_message WHERE delivery_id = ? AND owner = ?)")
                .params(delivery, owner.hash())
                .query(Boolean.class)
                .single();
    }

    private Set<InboxOwner> ownersOf(List<UUID> deliveries) {
        return jdbc.sql("SELECT owner FROM inbox_message WHERE delivery_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(deliveries))
                .query(Row.mapper(row -> new InboxOwner(row.text("owner"))))
                .set();
    }

    /** Returns the oldest messages that are neither read nor archived. */
    List<UUID> unread(InboxOwner owner, long lastPosition, int limit) {
        return jdbc.sql("""
                SELECT delivery_id FROM inbox_message
                WHERE owner = :owner AND read_at IS NULL AND NOT archived AND position <= :last
                ORDER BY position LIMIT :limit
                """)
                .param("owner", owner.hash())
                .param("last", lastPosition)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("delivery_id")))
                .list();
    }

    /** Returns the delivery attempt of each one that was unread. */
    List<AttemptId> markRead(InboxOwner owner, List<UUID> deliveries, Instant now) {
        return jdbc.sql("""
                WITH marked AS (
                    UPDATE inbox_message
                    SET read_at = :now,
                        version = (SELECT version FROM inbox WHERE owner = :owner) + array_position(:ids::uuid[], delivery_id)
                    WHERE delivery_id = ANY(:ids) AND owner = :owner AND read_at IS NULL
                    RETURNING delivery_id, attempt, version),
                counted AS (
                    UPDATE inbox SET version = (SELECT max(version) FROM marked)
                    WHERE owner = :owner AND EXISTS (SELECT FROM marked))
                SELECT delivery_id, attempt FROM marked
                """)
                .param("owner", owner.hash())
                .param("ids", SqlArrays.ids(deliveries))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> new AttemptId(row.id("delivery_id"), row.integer("attempt"))))
                .list();
    }

    void setArchived(InboxOwner owner, UUID delivery, boolean archived) {
        change(owner, delivery, "archived = " + archived, "archived <> " + archived);
    }

    void markUnread(InboxOwner owner, UUID delivery) {
        change(owner, delivery, "read_at = NULL", "read_at IS NOT NULL");
    }

    private void change(InboxOwner owner, UUID delivery, String assignment, String ifNeeded) {
        jdbc.sql("""
                WITH marked AS (
                    UPDATE inbox_message SET %s, version = (SELECT version FROM inbox WHERE owner = :owner) + 1
                    WHERE delivery_id = :id AND owner = :owner AND (%s) IS TRUE
                    RETURNING version)
                UPDATE inbox SET version = marked.version FROM marked WHERE owner = :owner
                """.formatted(assignment, ifNeeded))
                .param("owner", owner.hash())
                .param("id", delivery)
                .update();
    }

    /** The inbox's row outlives the erasure, to stop a message that is on its way and to reset the streams. */
    void erase(InboxOwner owner, Instant at) {
        jdbc.sql("""
                INSERT INTO inbox (owner, version, erased_version, erased_at) VALUES (:owner, 1, 1, :at)
                ON CONFLICT (owner) DO UPDATE
                SET version = inbox.version + 1, erased_version = inbox.version + 1, erased_at = greatest(inbox.erased_at, :at)
                """)
                .param("owner", owner.hash())
                .param("at", Row.timestamp(at))
                .update();
        jdbc.sql("DELETE FROM inbox_message WHERE owner = ?")
                .param(owner.hash())
                .update();
    }

    /** The new version makes each node look at its streams of this inbox. */
    void revokeTokens(InboxOwner owner) {
        jdbc.sql("""
                INSERT INTO inbox (owner, version, revoked_version) VALUES (?, 1, 1)
                ON CONFLICT (owner) DO UPDATE SET version = inbox.version + 1, revoked_version = inbox.version + 1
                """).param(owner.hash()).update();
    }

    long revokedVersion(InboxOwner owner) {
        return jdbc.sql("SELECT coalesce(max(revoked_version), 0) FROM inbox WHERE owner = ?")
                .param(owner.hash())
                .query(Long.class)
                .single();
    }

    /** There is no event for a deleted message, so the streams of these messages' inboxes get a reset. */
    void delete(List<UUID> deliveries) {
        Set<InboxOwner> owners = ownersOf(deliveries);
        lockOrCreate(owners);
        jdbc.sql("UPDATE inbox SET version = version + 1, erased_version = version + 1 WHERE owner = ANY(:owners)")
                .params(SqlArrays.of(owners).add("owners", InboxOwner::hash))
                .update();
        jdbc.sql("DELETE FROM inbox_message WHERE delivery_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(deliveries))
                .update();
    }
}
