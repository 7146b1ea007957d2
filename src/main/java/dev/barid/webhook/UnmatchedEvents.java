package dev.barid.webhook;

import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Signed events that no handler took. They are kept, sealed, apart from the partitioned history. */
@Component
class UnmatchedEvents {
    record Unmatched(UUID id, String account, ProviderEvent event, Instant receivedAt, Instant lastTriedAt) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    UnmatchedEvents(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** @param expected to match something, and so to be tried again and alerted on */
    void keep(Account account, List<ProviderEvent> events, boolean expected, Instant now) {
        List<Unmatched> rows = events.stream()
                .map(event -> new Unmatched(Ids.at(now), account.name(), event, now, now))
                .toList();
        jdbc.sql("""
                INSERT INTO unmatched_event (id, key, event, account, received_at, retry_at)
                SELECT *, :account, :now, CASE WHEN :expected THEN :now::timestamptz END
                FROM unnest(:ids::uuid[], :keys::text[], :events::bytea[])
                ON CONFLICT DO NOTHING
                """)
                .param("account", account.name())
                .param("expected", expected)
                .param("now", Row.timestamp(now))
                .params(Columns.of(rows)
                        .add("ids", Unmatched::id)
                        .add("keys", row -> vault.fingerprint(row.event().identity()))
                        .addSealed("events", row -> vault.seal(row.id(), row.event()))
                        .arrays())
                .update();
    }

    /** Takes those due for another try, and puts the next as far off as they are old, until they pass {@code lastTry}. */
    List<Unmatched> takeDue(Instant now, Duration lastTry) {
        return jdbc.sql("""
                WITH due AS MATERIALIZED (
                    SELECT id, received_at + (retry_at - received_at) / 2 AS last_tried_at
                            FROM unmatched_event WHERE retry_at <= :now ORDER BY retry_at LIMIT 500 FOR UPDATE SKIP LOCKED)
                UPDATE unmatched_event
                SET retry_at = CASE WHEN received_at > :oldest THEN :now + (:now - received_at) END
                FROM due WHERE unmatched_event.id = due.id
                RETURNING unmatched_event.*, last_tried_at
                """)
                .param("now", Row.timestamp(now))
                .param("oldest", Row.timestamp(now.minus(lastTry)))
                .query(Row.mapper(row -> new Unmatched(
                        row.id("id"),
                        row.text("account"),
                        vault.open(row.id("id"), row.sealed("event"), ProviderEvent.class),
                        row.instant("received_at"),
                        row.instant("last_tried_at"))))
                .list();
    }

    void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM unmatched_event WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .update();
    }
}
