package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNull;

import dev.barid.delivery.DeliveryKey;
import dev.barid.infra.EnumNames;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import java.time.Clock;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores each receipt once. The primary key is the idempotency record, so a crash cannot separate the two. */
@Component
public class ReceiptStore {
    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final Shards shards;

    ReceiptStore(JdbcClient jdbc, FieldEncryptor encryptor, Clock clock, Shards shards) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.clock = clock;
        this.shards = shards;
    }

    /** Returns the receipts that were new, in the order given. Each receipt must name its attempt. */
    List<ProviderEvent.Receipt> add(List<ProviderEvent.Receipt> receipts, StoredReceipt.Source source) {
        record Key(UUID delivery, String fingerprint) {}
        if (receipts.isEmpty()) {
            return List.of();
        }
        var given = new LinkedHashMap<Key, ProviderEvent.Receipt>();
        receipts.forEach(receipt -> given.putIfAbsent(
                new Key(attemptOf(receipt).work(), encryptor.fingerprint(receipt.identity())), receipt));
        Set<Key> added = jdbc.sql("""
                INSERT INTO delivery_event (delivery_id, key, attempt, provider_message_id, status, report, refusal, code, raw, source, received_at)
                SELECT *, :source, :now
                FROM unnest(:deliveries::uuid[], :keys::text[], :attempts::int[], :messageIds::text[], :statuses::text[],
                            :reports::text[], :refusals::text[], :codes::text[], :raws::bytea[])
                ON CONFLICT DO NOTHING
                RETURNING delivery_id, key
                """)
                .param("source", EnumNames.of(source))
                .param("now", Row.timestamp(clock.instant()))
                .params(SqlArrays.of(given.keySet())
                        .addIds("deliveries", Key::delivery)
                        .add("keys", Key::fingerprint))
                .params(SqlArrays.of(given.values())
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
                .query(Row.mapper(row -> new Key(row.id("delivery_id"), row.text("key"))))
                .set();
        given.keySet().retainAll(added);
        return List.copyOf(given.values());
    }

    /** What has been reported so far of each attempt of these deliveries. */
    Map<AttemptId, List<ReceiptStatus>> statusesOf(Collection<UUID> deliveries) {
        return jdbc.sql("""
                        SELECT delivery_id, attempt, report FROM delivery_event
                        WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last
                        """)
                .params(Partitions.idRangeParams(deliveries))
                .query(Row.toGroups(
                        row -> new AttemptId(row.id("delivery_id"), row.integer("attempt")),
                        row -> row.enumValue("report", ReceiptStatus.class)));
    }

    static AttemptId attemptOf(ProviderEvent.Receipt receipt) {
        return requireNonNull(receipt.attempt());
    }

    /** The latest few deliveries that have had each of these ids of a provider's. */
    List<UUID> deliveriesWith(Set<String> messageIds) {
        if (messageIds.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("""
                        SELECT DISTINCT id FROM (
                            SELECT id, dense_rank() OVER (PARTITION BY key ORDER BY id DESC) AS place FROM (%s) AS found) AS ranked
                        WHERE place <= 10
                        """.formatted(DeliveryKey.MESSAGE_ID.among("wanted")))
                .param("wanted", SqlArrays.texts(messageIds))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    public List<StoredReceipt> of(Collection<UUID> deliveries) {
        if (deliveries.isEmpty()) {
            return List.of();
        }
        shards.awaitCommits(deliveries);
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
