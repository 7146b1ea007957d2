package dev.barid.channel.inbox;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Writes messages. Each change takes its inbox's next version, so lock the inbox in {@link InboxVersionStore} first. */
@Component
class InboxMessageStore {
    record NewMessage(AttemptId attempt, InboxOwner owner, Encrypted content) {}

    private final JdbcClient jdbc;

    InboxMessageStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A message that is already stored stays as it is. */
    void add(List<NewMessage> messages, Instant now) {
        jdbc.sql("""
                WITH numbered AS (
                    SELECT arrival.*, (SELECT version FROM inbox WHERE owner = arrival.owner)
                                      + row_number() OVER (PARTITION BY owner ORDER BY delivery_id) AS version
                    FROM unnest(:deliveries::uuid[], :attempts::int[], :owners::text[], :contents::bytea[])
                         AS arrival (delivery_id, attempt, owner, content)),
                added AS (
                    INSERT INTO inbox_message (delivery_id, attempt, owner, content, position, version, created_at)
                    SELECT delivery_id, attempt, owner, content, version, version, :now FROM numbered
                    ON CONFLICT DO NOTHING
                    RETURNING owner, version)
                INSERT INTO inbox (owner, version) SELECT owner, max(version) FROM added GROUP BY owner
                ON CONFLICT (owner) DO UPDATE SET version = excluded.version
                """)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(messages)
                        .add("deliveries", message -> message.attempt().work())
                        .add("attempts", message -> message.attempt().number())
                        .add("owners", message -> message.owner().hash())
                        .addEncrypted("contents", NewMessage::content)
                        .arrays())
                .update();
    }

    boolean contains(InboxOwner owner, UUID delivery) {
        return jdbc.sql("SELECT owner FROM inbox_message WHERE delivery_id = :id")
                .param("id", delivery)
                .query(Row.mapper(row -> new InboxOwner(row.text("owner"))))
                .list()
                .contains(owner);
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

    /** The messages must be the owner's. Returns the delivery attempt of each one that was unread. */
    List<AttemptId> markRead(InboxOwner owner, List<UUID> deliveries, Instant now) {
        return jdbc.sql("""
                WITH marked AS (
                    UPDATE inbox_message
                    SET read_at = :now,
                        version = (SELECT version FROM inbox WHERE owner = :owner) + array_position(:ids::uuid[], delivery_id)
                    WHERE delivery_id = ANY(:ids) AND read_at IS NULL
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

    /** The message must be the owner's. */
    void archive(InboxOwner owner, UUID delivery) {
        jdbc.sql("""
                WITH marked AS (
                    UPDATE inbox_message SET archived = true, version = (SELECT version FROM inbox WHERE owner = :owner) + 1
                    WHERE delivery_id = :id AND NOT archived
                    RETURNING version)
                UPDATE inbox SET version = marked.version FROM marked WHERE owner = :owner
                """).param("owner", owner.hash()).param("id", delivery).update();
    }

    void deleteAll(InboxOwner owner) {
        jdbc.sql("DELETE FROM inbox_message WHERE owner = :owner")
                .param("owner", owner.hash())
                .update();
    }

    Set<InboxOwner> ownersOf(List<UUID> deliveries) {
        return jdbc.sql("SELECT owner FROM inbox_message WHERE delivery_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(deliveries))
                .query(Row.mapper(row -> new InboxOwner(row.text("owner"))))
                .set();
    }

    void delete(List<UUID> deliveries) {
        jdbc.sql("DELETE FROM inbox_message WHERE delivery_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(deliveries))
                .update();
    }
}
