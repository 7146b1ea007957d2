package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.EnumNames;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores each receipt once. The primary key is the idempotency record, so a crash cannot separate the two. */
@Component
public class ReceiptStore {
    /** @param earlier the statuses that were stored for the same attempt before this batch */
    record Added(AttemptId attempt, ReceiptStatus status, List<ReceiptStatus> earlier) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    ReceiptStore(JdbcClient jdbc, FieldEncryptor encryptor, Clock clock) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** Returns the receipts that were new, in the order given. Each receipt must name its attempt. */
    List<Added> add(List<ProviderEvent.Receipt> receipts, StoredReceipt.Source source) {
        if (receipts.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("""
                WITH added AS (
                    INSERT INTO delivery_event (delivery_id, key, attempt, provider_message_id, status, report, refusal, code, raw, source, received_at)
                    SELECT *, :source, :now
                    FROM unnest(:deliveries::uuid[], :keys::text[], :attempts::int[], :messageIds::text[], :statuses::text[],
                                :reports::text[], :refusals::text[], :codes::text[], :raws::bytea[])
                    ON CONFLICT DO NOTHING
                    RETURNING delivery_id, attempt, report)
                SELECT delivery_id, attempt, report, ARRAY(
                    SELECT report FROM delivery_event WHERE delivery_id = added.delivery_id AND attempt = added.attempt) AS earlier
                FROM (SELECT *, row_number() OVER () AS given FROM added) AS added
                ORDER BY given
                """)
                .param("source", EnumNames.of(source))
                .param("now", Row.timestamp(clock.instant()))
                .params(SqlArrays.of(receipts)
                        .addIds("deliveries", receipt -> attemptOf(receipt).work())
                        .add("keys", receipt -> encryptor.fingerprint(receipt.identity()))
                        .add("attempts", receipt -> attemptOf(receipt).number())
                        .add("messageIds", ProviderEvent.Receipt::messageId)
                        .add("statuses", ProviderEvent.Receipt::providerStatus)
                        .add("reports", receipt -> EnumNames.of(receipt.status()))
                        .add("refusals", receipt -> EnumNames.ofNullable(receipt.refusal()))
                        .add("codes", ProviderEvent.Receipt::code)
                        .addEncrypted(
                                "raws",
                                receipt -> receipt.raw().isEmpty()
                                        ? null
                                        : encryptor.encrypt(attemptOf(receipt).work(), receipt.raw())))
                .query(Row.mapper(row -> new Added(
                        new AttemptId(row.id("delivery_id"), row.integer("attempt")),
                        row.enumValue("report", ReceiptStatus.class),
                        row.texts("earlier").stream()
                                .map(status -> EnumNames.parse(ReceiptStatus.class, status))
                                .toList())))
                .list();
    }

    private static AttemptId attemptOf(ProviderEvent.Receipt receipt) {
        return requireNonNull(receipt.attempt());
    }

    /** The latest few deliveries that have had each of these ids of a provider's. */
    List<UUID> deliveriesWith(Set<String> messageIds) {
        if (messageIds.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("""
                        SELECT found.id FROM unnest(:wanted::text[]) AS wanted,
                            LATERAL (SELECT id FROM deliveries_with_message_id(wanted) ORDER BY id DESC LIMIT 10) AS found
                        """)
                .param("wanted", SqlArrays.texts(messageIds))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    public List<StoredReceipt> of(Collection<UUID> deliveries) {
        if (deliveries.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("""
                SELECT delivery_id, attempt, source, provider_message_id, status, report, refusal, code, received_at
                FROM delivery_event WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last ORDER BY received_at
                """)
                .params(Partitions.idRangeParams(deliveries))
                .query(Row.mapper(row -> new StoredReceipt(
                        new AttemptId(row.id("delivery_id"), row.integer("attempt")),
                        row.enumValue("source", StoredReceipt.Source.class),
                        row.text("provider_message_id"),
                        row.text("status"),
                        row.enumValue("report", ReceiptStatus.class),
                        row.enumOrNull("refusal", Refusal.class),
                        row.textOrNull("code"),
                        row.instant("received_at"))))
                .list();
    }

    void eraseRawBodies(List<UUID> deliveries) {
        if (!deliveries.isEmpty()) {
            jdbc.sql("UPDATE delivery_event SET raw = NULL WHERE delivery_id = ANY(:ids) AND raw IS NOT NULL")
                    .param("ids", SqlArrays.ids(deliveries))
                    .update();
        }
    }
}
