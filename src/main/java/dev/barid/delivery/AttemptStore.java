package dev.barid.delivery;

import dev.barid.account.Account;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An attempt is written once, when it has ended. While it is in flight, the delivery's claim stands for it. */
@Component
public class AttemptStore {
    private final JdbcClient jdbc;

    AttemptStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A result that comes after its lease ran out replaces what the sweeper assumed. */
    void write(List<Attempt> attempts) {
        jdbc.sql("""
                INSERT INTO attempt (delivery_id, number, account, started_at, ended_at, outcome, code, provider_message_id, possibly_sent)
                SELECT * FROM unnest(:deliveries::uuid[], :numbers::int[], :accounts::text[], :starts::timestamptz[], :ends::timestamptz[],
                                     :outcomes::text[], :codes::text[], :messageIds::text[], :possiblySent::boolean[])
                ON CONFLICT (delivery_id, number) DO UPDATE
                SET ended_at = excluded.ended_at, outcome = excluded.outcome, code = excluded.code,
                    provider_message_id = excluded.provider_message_id, possibly_sent = excluded.possibly_sent
                """)
                .params(SqlArrays.of(attempts)
                        .add("deliveries", attempt -> attempt.id().work())
                        .add("numbers", attempt -> attempt.id().number())
                        .add("accounts", Attempt::account)
                        .add("starts", Attempt::startedAt)
                        .add("ends", Attempt::endedAt)
                        .add("outcomes", Attempt::outcome)
                        .add("codes", Attempt::code)
                        .add("messageIds", Attempt::messageId)
                        .add("possiblySent", Attempt::possiblySent))
                .update();
    }

    public List<Attempt> of(Collection<UUID> deliveries) {
        return jdbc.sql(
                        "SELECT * FROM attempt WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last ORDER BY delivery_id, number")
                .params(Partitions.idRangeParams(deliveries))
                .query(Row.mapper(row -> new Attempt(
                        new AttemptId(row.id("delivery_id"), row.integer("number")),
                        row.text("account"),
                        row.instant("started_at"),
                        row.instant("ended_at"),
                        row.text("outcome"),
                        row.textOrNull("code"),
                        row.textOrNull("provider_message_id"),
                        row.bool("possibly_sent"))))
                .list();
    }

    /** Finds each receipt's attempt on this account: by the id that we gave the provider, else by the provider's own. */
    public List<ProviderEvent.Receipt> matchToAttempts(Account account, List<ProviderEvent.Receipt> receipts) {
        if (receipts.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("""
                SELECT position, found.*
                FROM unnest(:deliveries::uuid[], :numbers::int[], :messageIds::text[]) WITH ORDINALITY
                     AS receipt(delivery_id, number, message_id, position),
                LATERAL (
                    SELECT id AS delivery_id, calls AS number FROM delivery
                    WHERE id = receipt.delivery_id AND calls = receipt.number AND account = :account
                    UNION ALL
                    SELECT delivery_id, number FROM attempt
                    WHERE delivery_id = receipt.delivery_id AND number = receipt.number AND account = :account
                    UNION ALL
                    SELECT id, coalesce((SELECT min(attempt) FROM delivery_event
                                         WHERE delivery_id = delivery.id AND provider_message_id = receipt.message_id), calls)
                    FROM delivery WHERE provider_message_id = receipt.message_id AND account = :account
                    LIMIT 1) AS found
                """)
                .param("account", account.name())
                .params(SqlArrays.of(receipts)
                        .add(
                                "deliveries",
                                receipt -> receipt.attempt() == null
                                        ? null
                                        : receipt.attempt().work())
                        .add(
                                "numbers",
                                receipt -> receipt.attempt() == null
                                        ? null
                                        : receipt.attempt().number())
                        .add("messageIds", ProviderEvent.Receipt::messageId))
                .query(Row.mapper(row -> receipts.get(row.integer("position") - 1)
                        .withAttempt(new AttemptId(row.id("delivery_id"), row.integer("number")))))
                .list();
    }
}
