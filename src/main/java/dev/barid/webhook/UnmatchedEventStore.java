package dev.barid.webhook;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.account.Account;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Signed events that no handler took. They are stored encrypted, apart from the partitioned history. */
@Component
public class UnmatchedEventStore {
    static final int DUE_AT_ONCE = 500;

    private static final LargeColumn EVENT = new LargeColumn("unmatched_event", "event");

    record Unmatched(UUID id, Encrypted event, Instant receivedAt, Instant lastTriedAt) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    UnmatchedEventStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    /**
     * @param expected whether the events should match something, and so are retried and alerted on
     * @return the events that were not stored already
     */
    @CanIgnoreReturnValue
    public List<ProviderEvent> save(Account account, List<ProviderEvent> events, boolean expected, Instant now) {
        var rows = new LinkedHashMap<UUID, ProviderEvent>();
        events.forEach(event -> rows.put(Ids.at(now), event));
        Set<UUID> added = jdbc.sql("""
                INSERT INTO unmatched_event (id, key, event, account, received_at, retry_at)
                SELECT *, :account, :now, CASE WHEN :expected THEN :now::timestamptz END
                FROM unnest(:ids::uuid[], :keys::text[], :events::bytea[])
                ON CONFLICT DO NOTHING
                RETURNING id
                """)
                .param("account", account.name())
                .param("expected", expected)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(rows.entrySet())
                        .add("ids", Map.Entry::getKey)
                        .add("keys", row -> encryptor.fingerprint(row.getValue().identity()))
                        .addEncrypted("events", row -> encryptor.encrypt(row.getKey(), row.getValue())))
                .query(Row.mapper(row -> row.id("id")))
                .set();
        rows.keySet().retainAll(added);
        return List.copyOf(rows.values());
    }

    /** Returns the due events by account. Each is next due at twice its age, until it passes {@code maxAge}. One that waited out an outage gets a second try soon, whatever its age. */
    Map<String, List<Unmatched>> takeDue(Instant now, Duration maxAge) {
        return jdbc.sql("""
                WITH due AS MATERIALIZED (
                    SELECT id, received_at + (retry_at - received_at) / 2 AS last_tried_at
                            FROM unmatched_event WHERE retry_at <= :now ORDER BY retry_at LIMIT :limit FOR UPDATE SKIP LOCKED)
                UPDATE unmatched_event
                SET retry_at = CASE WHEN retry_at = received_at THEN :now + least(:now - received_at, interval '5 minutes')
                                    WHEN received_at > :oldest THEN :now + (:now - received_at) END
                FROM due WHERE unmatched_event.id = due.id
                RETURNING due.id, account, received_at, last_tried_at, %s
                """.formatted(EVENT.select()))
                .param("now", Row.timestamp(now))
                .param("limit", DUE_AT_ONCE)
                .param("oldest", Row.timestamp(now.minus(maxAge)))
                .query(Row.toGroups(
                        row -> row.text("account"),
                        row -> new Unmatched(
                                row.id("id"),
                                EVENT.read(row, row.id("id"), jdbc),
                                row.instant("received_at"),
                                row.instant("last_tried_at"))));
    }

    ProviderEvent decrypt(Unmatched row) {
        return encryptor.decrypt(row.id(), row.event(), ProviderEvent.class);
    }

    /** Decrypts one event at a time. */
    void forEach(List<UUID> ids, BiConsumer<UUID, ProviderEvent> action) {
        jdbc.sql("SELECT id, " + EVENT.select() + " FROM unmatched_event WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> EVENT.read(row, row.id("id"), jdbc)))
                .forEach((id, event) -> action.accept(id, encryptor.decrypt(id, event, ProviderEvent.class)));
    }

    void replace(Map<UUID, ProviderEvent> events) {
        jdbc.sql("""
                        UPDATE unmatched_event SET event = changed.event
                        FROM unnest(:ids::uuid[], :events::bytea[]) AS changed(id, event) WHERE unmatched_event.id = changed.id
                        """)
                .params(SqlArrays.of(events.entrySet())
                        .add("ids", Map.Entry::getKey)
                        .addEncrypted("events", row -> encryptor.encrypt(row.getKey(), row.getValue())))
                .update();
    }

    public void delete(List<UUID> ids) {
        jdbc.sql("DELETE FROM unmatched_event WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }
}
