package dev.barid.notification.receipt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Names;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Partitions;
import dev.barid.platform.database.Row;
import dev.barid.provider.AttemptId;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Refusal;
import dev.barid.provider.Report;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The primary key is the idempotent consumer's memory: it commits with the event, so a crash cannot part the two. */
@Component
public class EventStore {
    /** @param earlier what was stored of its attempt before this set */
    record Added(AttemptId attempt, Report report, TrafficClass trafficClass, Channel channel, List<Report> earlier) {
        static Map<UUID, TrafficClass> deliveriesOf(List<Added> added) {
            return added.stream()
                    .collect(toMap(event -> event.attempt().work(), Added::trafficClass, (same, again) -> same));
        }
    }

    private final JdbcClient jdbc;
    private final Vault vault;

    EventStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** Returns those that were new, in the order given. Each receipt must name its attempt. */
    List<Added> add(List<ProviderEvent.Receipt> receipts, Event.Source source, Instant now) {
        return jdbc.sql("""
                WITH added AS (
                    INSERT INTO delivery_event (delivery_id, key, attempt, provider_message_id, status, report, refusal, code, raw, source, received_at)
                    SELECT *, :source, :now
                    FROM unnest(:deliveries::uuid[], :keys::text[], :attempts::int[], :messageIds::text[], :statuses::text[],
                                :reports::text[], :refusals::text[], :codes::text[], :raws::bytea[])
                    ON CONFLICT DO NOTHING
                    RETURNING delivery_id, attempt, report)
                        SELECT delivery_id, attempt, report, traffic_class, channel, ARRAY(
                                   SELECT report FROM delivery_event WHERE delivery_id = added.delivery_id AND attempt = added.attempt) AS earlier
                        FROM (SELECT *, row_number() OVER () AS given FROM added) AS added JOIN delivery ON id = delivery_id
                        ORDER BY given
                """)
                .param("source", Names.of(source))
                .param("now", Row.timestamp(now))
                .params(Columns.of(receipts)
                        .add(
                                "deliveries",
                                receipt -> requireNonNull(receipt.attempt()).work())
                        .add("keys", receipt -> vault.fingerprint(receipt.identity()))
                        .add(
                                "attempts",
                                receipt -> requireNonNull(receipt.attempt()).number())
                        .add("messageIds", ProviderEvent.Receipt::messageId)
                        .add("statuses", ProviderEvent.Receipt::status)
                        .add("reports", receipt -> Names.of(receipt.report()))
                        .add("refusals", receipt -> Names.ofNullable(receipt.refusal()))
                        .add("codes", ProviderEvent.Receipt::code)
                        .addSealed(
                                "raws",
                                receipt -> vault.seal(
                                        requireNonNull(receipt.attempt()).work(), receipt.raw()))
                        .arrays())
                .query(Row.mapper(row -> new Added(
                        new AttemptId(row.id("delivery_id"), row.integer("attempt")),
                        row.constant("report", Report.class),
                        row.constant("traffic_class", TrafficClass.class),
                        row.constant("channel", Channel.class),
                        row.texts("earlier").stream()
                                .map(report -> Names.parse(Report.class, report))
                                .toList())))
                .list();
    }

    public List<Event> of(Collection<UUID> deliveries) {
        return jdbc.sql("""
                SELECT delivery_id, attempt, source, provider_message_id, status, report, refusal, code, received_at
                FROM delivery_event WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last ORDER BY received_at
                """)
                .params(Partitions.among(deliveries))
                .query(Row.mapper(row -> new Event(
                        new AttemptId(row.id("delivery_id"), row.integer("attempt")),
                        row.constant("source", Event.Source.class),
                        row.text("provider_message_id"),
                        row.text("status"),
                        row.constant("report", Report.class),
                        row.constantOrNull("refusal", Refusal.class),
                        row.textOrNull("code"),
                        row.instant("received_at"))))
                .list();
    }

    void forgetRaw(List<UUID> deliveries) {
        if (!deliveries.isEmpty()) {
            jdbc.sql("UPDATE delivery_event SET raw = NULL WHERE delivery_id = ANY(:ids) AND raw IS NOT NULL")
                    .param("ids", Columns.ids(deliveries))
                    .update();
        }
    }
}
