package dev.barid.delivery;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Channel;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.db.BinaryCopy;
import dev.barid.infra.db.CopyColumn;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.Upsert;
import dev.barid.infra.memory.Batches;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.retry.AccountWaits;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * A delivery is appended to history once, with its first outcome. What changes later goes to {@code delivery_state}. No
 * statement here locks a row, so that history can be sharded: the lock is the work queue's.
 */
@Component
class HistoryStore {
    private static final LargeColumn ADDRESSEE = new LargeColumn("first_outcome", "addressee");

    private static final String PLAN_COLUMNS = """
            notification_id, tenant, traffic_class, edition, campaign, expires_at, channel, source_row, user_id,
            address_hash, other_hashes, country, platform, app, time_zone, line, place, siblings, fallback_of,
            """ + ADDRESSEE.select();

    /** @param acceptedAt set if a provider's acceptance is its first outcome, in which case that attempt needs no row */
    private record Entry(
            Delivery delivery,
            DeliveryProgress progress,
            @Nullable Instant acceptedAt) {
        /** A delivery in a call is pending as far as history knows. */
        String state() {
            return (progress.state().isPending() ? DeliveryState.PLANNED : progress.state()).name();
        }

        @Nullable
        String stateUnlessAccepted() {
            return progress.state() == DeliveryState.PROVIDER_ACCEPTED ? null : state();
        }
    }

    private record ProgressColumn(String name, String type, Function<DeliveryProgress, @Nullable Object> value) {
        @Nullable
        Object of(Entry entry) {
            return value.apply(entry.progress());
        }
    }

    /** Both tables have these, and the state. */
    private static final List<ProgressColumn> PROGRESS = List.of(
            new ProgressColumn("status_reason", "text", each -> EnumNames.ofNullable(each.reason())),
            new ProgressColumn("version", "int", DeliveryProgress::version),
            new ProgressColumn("accounts", "text", DeliveryProgress::accounts),
            new ProgressColumn("account", "text", DeliveryProgress::account),
            new ProgressColumn("sender", "text", DeliveryProgress::sender),
            new ProgressColumn("content_hash", "text", DeliveryProgress::contentHash),
            new ProgressColumn("claimed_at", "timestamptz", DeliveryProgress::claimedAt),
            new ProgressColumn("provider_message_id", "text", DeliveryProgress::providerMessageId),
            new ProgressColumn("calls", "int", DeliveryProgress::calls),
            new ProgressColumn("faults", "int", DeliveryProgress::faults),
            new ProgressColumn("incidents", "int", DeliveryProgress::incidents),
            new ProgressColumn("drops", "int", DeliveryProgress::drops),
            new ProgressColumn("maybe_sent", "boolean", DeliveryProgress::maybeSent),
            new ProgressColumn("soft_failed", "boolean", DeliveryProgress::softFailed),
            new ProgressColumn("waits", "text", each -> each.waits() == null ? null : Json.text(each.waits())),
            new ProgressColumn("watch_until", "timestamptz", DeliveryProgress::watchUntil),
            new ProgressColumn("fallback_id", "uuid", DeliveryProgress::fallbackId));

    private static final String PROGRESS_COLUMNS =
            PROGRESS.stream().map(ProgressColumn::name).collect(joining(", ", "id, state, ", ""));

    private static final List<CopyColumn<Entry>> FIRST_OUTCOME = Stream.concat(
                    Stream.of(
                            planned("id", DeliveryPlan::id),
                            planned("notification_id", plan -> plan.header().notificationId()),
                            planned("tenant", plan -> plan.header().tenant()),
                            planned(
                                    "traffic_class",
                                    plan -> plan.header().trafficClass().toString()),
                            planned("edition", plan -> plan.header().snapshotDigest()),
                            planned("campaign", plan -> plan.header().campaign()),
                            planned("expires_at", plan -> plan.header().expiresAt()),
                            planned("channel", plan -> plan.channel().toString()),
                            planned("source_row", DeliveryPlan::row),
                            planned("user_id", DeliveryPlan::userId),
                            planned("address_hash", DeliveryPlan::addressHash),
                            planned("country", plan -> plan.traffic().country()),
                            planned(
                                    "platform",
                                    plan -> EnumNames.ofNullable(plan.traffic().platform())),
                            planned("app", plan -> plan.traffic().app()),
                            planned("time_zone", plan -> Objects.toString(plan.zone(), null)),
                            planned("line", DeliveryPlan::line),
                            planned("siblings", plan -> nullIfEmpty(plan.siblings())),
                            planned("fallback_of", DeliveryPlan::fallbackOf),
                            planned("addressee", DeliveryPlan::addressee),
                            new CopyColumn<Entry>(
                                    "other_hashes",
                                    entry -> StringUtils.stripToNull(String.join(" ", entry.delivery().otherHashes))),
                            new CopyColumn<Entry>("state", Entry::stateUnlessAccepted),
                            new CopyColumn<Entry>("place", entry -> entry.delivery().place),
                            new CopyColumn<Entry>("accepted_at", Entry::acceptedAt)),
                    PROGRESS.stream().map(column -> new CopyColumn<Entry>(column.name(), column::of)))
            .toList();

    private final JdbcClient jdbc;
    private final BinaryCopy copy;
    private final Clock clock;
    private final AttemptStore attempts;
    private final Shards shards;

    HistoryStore(JdbcClient jdbc, BinaryCopy copy, Clock clock, AttemptStore attempts, Shards shards) {
        this.jdbc = jdbc;
        this.copy = copy;
        this.clock = clock;
        this.attempts = attempts;
        this.shards = shards;
    }

    private static CopyColumn<Entry> planned(String name, Function<DeliveryPlan, @Nullable Object> value) {
        return new CopyColumn<>(name, entry -> value.apply(entry.delivery().plan()));
    }

    private static @Nullable Object nullIfEmpty(List<?> items) {
        return items.isEmpty() ? null : items;
    }

    /**
     * Writes what history does not know yet of these deliveries, which the caller has made or locked. While a worker is down
     * it only marks them, and they stay in the queue until a later save.
     */
    void write(List<Delivery> deliveries) {
        if (!shards.areReachable()) {
            deliveries.forEach(delivery -> delivery.awaitsHistory = true);
            return;
        }
        var first = new ArrayList<Entry>();
        var later = new ArrayList<Entry>();
        var expired = new ArrayList<Entry>();
        var calls = new ArrayList<Attempt>();
        for (Delivery delivery : deliveries) {
            Instant acceptedAt = null;
            for (Attempt attempt : delivery.unwrittenAttempts) {
                if (isFirstOutcome(attempt, delivery)) {
                    acceptedAt = attempt.endedAt();
                } else {
                    calls.add(attempt);
                }
            }
            // A call that may have arrived is an outcome too, as the recipient may answer it before the retry.
            if (delivery.inHistory != null || !delivery.state.isPending() || delivery.tries.maybeSent()) {
                var entry = new Entry(delivery, DeliveryProgress.of(delivery), acceptedAt);
                if (delivery.inHistory == null) {
                    first.add(entry);
                }
                if (!delivery.expiryCauses.isEmpty()) {
                    expired.add(entry);
                } else if (delivery.inHistory == null
                        ? entry.progress().isListed()
                        : delivery.awaitsHistory || !entry.progress().equals(delivery.inHistory)) {
                    later.add(entry);
                }
                delivery.inHistory = entry.progress();
            }
            delivery.unwrittenAttempts = List.of();
            delivery.awaitsHistory = false;
        }
        attempts.write(calls);
        // Rising ids fill the pages of two indexes, where others split them in half.
        first.sort(comparing(entry -> entry.delivery().id()));
        Batches.splitByBytes(first, entry -> entry.delivery().plan().addressee().size())
                .forEach(batch -> copy.into("delivery", FIRST_OUTCOME, batch));
        if (!later.isEmpty()) {
            statesOf(later).execute(jdbc);
        }
        // Only this statement names the column, so a later change of state leaves the causes as they are.
        if (!expired.isEmpty()) {
            statesOf(expired)
                    .column("expiry_causes", "text", entry -> Json.text(entry.delivery().expiryCauses))
                    .execute(jdbc);
        }
    }

    /** Whether the delivery's own row will say all that there is to say of the attempt. */
    private static boolean isFirstOutcome(Attempt attempt, Delivery delivery) {
        return delivery.inHistory == null
                && delivery.state == DeliveryState.PROVIDER_ACCEPTED
                && attempt.wasAccepted()
                && attempt.id().number() == delivery.tries.calls()
                && Objects.equals(attempt.messageId(), delivery.providerMessageId);
    }

    private static Upsert<Entry> statesOf(List<Entry> entries) {
        var upsert = new Upsert<>("delivery_state", entries)
                .insertOnly("id", "uuid", entry -> entry.delivery().id());
        upsert.column("state", "text", Entry::state);
        PROGRESS.forEach(column -> upsert.column(column.name(), column.type(), column::of));
        return upsert;
    }

    Map<UUID, List<WaitCause>> expiryCauses(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                        SELECT id, expiry_causes FROM delivery_state
                        WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND expiry_causes IS NOT NULL
                        """)
                .params(Partitions.idRangeParams(ids))
                .query(Row.toMap(row -> row.id("id"), row -> List.of(row.json("expiry_causes", WaitCause[].class))));
    }

    /** The two tables are read apart, as Citus would send the view that joins them to every shard. */
    List<Delivery> read(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        shards.awaitCommits(ids);
        Instant now = clock.instant();
        Map<UUID, DeliveryProgress> latest = byIds(PROGRESS_COLUMNS, "delivery_state", ids)
                .query(Row.toMap(row -> row.id("id"), HistoryStore::progressOf));
        return byIds(PROGRESS_COLUMNS + ", " + PLAN_COLUMNS, "first_outcome", ids)
                .query(Row.mapper(row -> {
                    DeliveryProgress changed = latest.get(row.id("id"));
                    return deliveryOf(row, changed == null ? progressOf(row) : changed, now);
                }))
                .list();
    }

    private JdbcClient.StatementSpec byIds(String columns, String table, Collection<UUID> ids) {
        return jdbc.sql("SELECT %s FROM %s WHERE id = ANY(:ids) AND id BETWEEN :first AND :last"
                        .formatted(columns, table))
                .params(Partitions.idRangeParams(ids));
    }

    /** A large addressee is fetched when it is needed, by when its delivery may have moved from the queue to history. */
    Encrypted largeAddressee(UUID id, int size) {
        return Encrypted.deferred(
                size,
                () -> addresseeBy("SELECT payload AS addressee FROM work WHERE id = ? AND payload IS NOT NULL", id)
                        .orElseGet(() -> {
                            shards.awaitCommits(List.of(id));
                            return addresseeBy("SELECT addressee FROM first_outcome WHERE id = ?", id)
                                    .orElseThrow();
                        }));
    }

    private Optional<Encrypted> addresseeBy(String sql, UUID id) {
        return jdbc.sql(sql)
                .param(id)
                .query(Row.mapper(row -> row.encrypted("addressee")))
                .optional();
    }

    private Delivery deliveryOf(Row row, DeliveryProgress progress, Instant now) throws SQLException {
        Delivery delivery = progress.restore(planOf(row), null, null);
        delivery.otherHashes = row.isNull("other_hashes")
                ? List.of()
                : List.of(row.text("other_hashes").split(" ", -1));
        delivery.place = row.isNull("place") ? null : row.bigint("place");
        delivery.endWaitUnannounced(now);
        delivery.inHistory = DeliveryProgress.of(delivery);
        delivery.markSaved();
        return delivery;
    }

    private DeliveryPlan planOf(Row row) throws SQLException {
        NotificationHeader header = NotificationStore.header(row);
        return new DeliveryPlan(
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
                ADDRESSEE.read(row, row.id("id"), jdbc),
                row.idOrNull("fallback_of"));
    }

    private static DeliveryProgress progressOf(Row row) throws SQLException {
        return new DeliveryProgress(
                row.enumValue("state", DeliveryState.class),
                row.enumOrNull("status_reason", StatusReason.class),
                row.integer("version"),
                row.textOrNull("accounts"),
                row.textOrNull("account"),
                row.textOrNull("sender"),
                row.textOrNull("content_hash"),
                row.instantOrNull("claimed_at"),
                row.textOrNull("provider_message_id"),
                row.integer("calls"),
                row.integer("faults"),
                row.integer("incidents"),
                row.integer("drops"),
                row.bool("maybe_sent"),
                row.bool("soft_failed"),
                row.isNull("waits") ? null : row.json("waits", AccountWaits.class),
                row.instantOrNull("watch_until"),
                row.idOrNull("fallback_id"));
    }
}
