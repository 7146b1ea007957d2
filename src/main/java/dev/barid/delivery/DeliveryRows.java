package dev.barid.delivery;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.retry.AccountWaits;
import dev.barid.queue.retry.AttemptCounts;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A {@link Delivery} as a row. */
final class DeliveryRows {
    private static final LargeColumn ADDRESSEE = new LargeColumn("delivery", "addressee");

    /** What {@link #mapper} reads. {@code SELECT *} would bring each recipient's own parameters, however large. */
    static final String COLUMNS = """
            id, notification_id, tenant, traffic_class, edition, campaign, expires_at, channel, source_row, user_id, address_hash,
            country, platform, app, time_zone, line, siblings, fallback_of, accounts, state, status_reason,
            calls, faults, incidents, maybe_sent, waits, drops, release, next_attempt_at, account, sender, content_hash, claimed_at,
            provider_message_id, watch_until, look_up_at, fallback_at, fallback_id, secrets, version,
            """ + ADDRESSEE.select();

    /** The columns that change, as a table of {@link #progressOf} and a place in line for each row that is ready. */
    static final String PROGRESS = """
            given AS (
                SELECT * FROM unnest(
                    :ids::uuid[], :notifications::uuid[], :tenants::text[], :classes::text[], :channels::text[],
                    :states::text[], :reasons::text[], :accounts::text[], :ranks::int[],
                    :calls::int[], :faults::int[], :incidents::int[], :maybeSent::boolean[], :waits::jsonb[], :drops::int[],
                    :nextAttempts::timestamptz[], :claimed::boolean[], :messageIds::text[],
                    :watchUntil::timestamptz[], :lookUps::timestamptz[], :fallbackAt::timestamptz[], :fallbackIds::uuid[],
                    :secrets::bytea[], :reviews::timestamptz[], :versions::int[])
                AS given(id, notification_id, tenant, traffic_class, channel,
                         state, status_reason, accounts, rank,
                         calls, faults, incidents, maybe_sent, waits, drops,
                         next_attempt_at, claimed, provider_message_id,
                         watch_until, look_up_at, fallback_at, fallback_id,
                         secrets, review_at, version)),
            flow AS MATERIALIZED (
                SELECT wanted.*, coalesce((
                    SELECT min(turn) FROM delivery
                    WHERE turn IS NOT NULL AND traffic_class = wanted.traffic_class AND channel = wanted.channel
                      AND accounts = wanted.accounts AND tenant = wanted.tenant), 0) AS current_turn
                FROM (SELECT DISTINCT traffic_class, channel, accounts, tenant FROM given WHERE rank IS NOT NULL) AS wanted),
            progress AS (
                SELECT given.*, current_turn + rank AS turn
                FROM given LEFT JOIN flow USING (traffic_class, channel, accounts, tenant))
            """;

    private DeliveryRows() {}

    static SqlArrays<Delivery> progressOf(List<Delivery> deliveries) {
        return SqlArrays.of(deliveries)
                .add("ids", Delivery::id)
                .add("notifications", delivery -> delivery.plan().header().notificationId())
                .add("tenants", delivery -> delivery.plan().header().tenant())
                .add("classes", delivery -> delivery.plan().header().trafficClass())
                .add("channels", delivery -> delivery.plan().channel())
                .add("states", delivery -> delivery.state)
                .add("reasons", delivery -> delivery.reason)
                .add("accounts", delivery -> delivery.accounts)
                .add("ranks", ranksOf(deliveries)::get)
                .add("calls", delivery -> delivery.tries.calls())
                .add("faults", delivery -> delivery.tries.faults())
                .add("incidents", delivery -> delivery.tries.incidents())
                .add("maybeSent", delivery -> delivery.tries.maybeSent())
                .add("waits", delivery -> delivery.waits.until().isEmpty() ? null : Json.text(delivery.waits))
                .add("drops", delivery -> delivery.drops)
                .add("nextAttempts", delivery -> delivery.nextAttemptAt)
                .add("claimed", delivery -> delivery.claim != null)
                .add("messageIds", delivery -> delivery.providerMessageId)
                .add("watchUntil", delivery -> delivery.receiptWait == null ? null : delivery.receiptWait.until())
                .add("lookUps", delivery -> delivery.receiptWait == null ? null : delivery.receiptWait.lookUpAt())
                .add("fallbackAt", delivery -> delivery.fallbackAt)
                .add("fallbackIds", delivery -> delivery.fallbackId)
                .addEncrypted("secrets", delivery -> delivery.secrets)
                .add("reviews", Delivery::reviewAt)
                .add("versions", Delivery::version);
    }

    /** Of those that are ready: from 1 for each notification and channel, in the order of the ids. */
    private static Map<Delivery, Integer> ranksOf(List<Delivery> deliveries) {
        var ranks = new HashMap<Delivery, Integer>();
        var counts = new HashMap<Map.Entry<UUID, Channel>, Integer>();
        deliveries.stream()
                .filter(Delivery::isReady)
                .sorted(comparing(Delivery::id))
                .forEach(delivery -> ranks.put(
                        delivery,
                        counts.merge(
                                Map.entry(
                                        delivery.plan().header().notificationId(),
                                        delivery.plan().channel()),
                                1,
                                Integer::sum)));
        return ranks;
    }

    static RowMapper<Delivery> mapper(JdbcClient jdbc) {
        return Row.mapper(row -> read(row, ADDRESSEE.read(row, row.id("id"), jdbc)));
    }

    private static Delivery read(Row row, Encrypted addressee) throws SQLException {
        NotificationHeader header = NotificationStore.header(row);
        var plan = new DeliveryPlan(
                row.id("id"),
                header,
                row.enumValue("channel", Channel.class),
                row.integer("source_row"),
                row.textOrNull("user_id"),
                row.textOrNull("address_hash"),
                new RoutingAttributes(
                        header.tenant(),
                        header.trafficClass(),
                        row.textOrNull("country"),
                        row.enumOrNull("platform", PushPlatform.class),
                        row.textOrNull("app")),
                row.zoneOrNull("time_zone"),
                row.idOrNull("line"),
                row.ids("siblings"),
                addressee,
                row.idOrNull("fallback_of"));
        var delivery = new Delivery(plan, AccountOrder.parse(row.text("accounts")));
        delivery.state = row.enumValue("state", DeliveryState.class);
        delivery.reason = row.enumOrNull("status_reason", StatusReason.class);
        delivery.tries = new AttemptCounts(
                row.integer("calls"), row.integer("faults"), row.integer("incidents"), row.bool("maybe_sent"), null);
        String waits = row.textOrNull("waits");
        delivery.waits = waits == null ? AccountWaits.NONE : Json.MAPPER.readValue(waits, AccountWaits.class);
        delivery.drops = row.integer("drops");
        delivery.release = row.bigint("release");
        delivery.nextAttemptAt = row.instantOrNull("next_attempt_at");
        String account = row.textOrNull("account");
        delivery.claim = account == null
                ? null
                : new Claim(account, row.text("sender"), row.text("content_hash"), row.instant("claimed_at"));
        delivery.providerMessageId = row.textOrNull("provider_message_id");
        Instant watchUntil = row.instantOrNull("watch_until");
        delivery.receiptWait = watchUntil == null ? null : new ReceiptWait(watchUntil, row.instantOrNull("look_up_at"));
        delivery.fallbackAt = row.instantOrNull("fallback_at");
        delivery.fallbackId = row.idOrNull("fallback_id");
        delivery.secrets = row.encryptedOrNull("secrets");
        delivery.version = row.integer("version");
        delivery.markSaved();
        return delivery;
    }
}
