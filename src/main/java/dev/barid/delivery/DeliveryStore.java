package dev.barid.delivery;

import static java.util.stream.Collectors.joining;

import dev.barid.account.Account;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.input.Page;
import dev.barid.infra.memory.Batches;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Locks sets of deliveries and writes them back. Whoever waits for locks takes them in the order of the ids. */
@Component
public class DeliveryStore {
    /** How many of a campaign's deliveries one statement looks through. */
    private static final int STRETCH = 100_000;

    private final JdbcClient jdbc;

    DeliveryStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void insert(List<Delivery> deliveries) {
        Batches.splitByBytes(deliveries, delivery -> delivery.plan().addressee().size())
                .forEach(this::insertBatch);
    }

    private void insertBatch(List<Delivery> deliveries) {
        jdbc.sql("WITH " + DeliveryRows.PROGRESS + """
                INSERT INTO delivery (id, notification_id, tenant, traffic_class, channel, state, status_reason, accounts, turn,
                                      fallback_at, fallback_id, secrets, review_at, version, edition, campaign, expires_at, source_row,
                                      user_id, address_hash, country, time_zone, addressee, fallback_of, line,
                                              platform, app, siblings, other_hashes, place)
                SELECT id, notification_id, tenant, traffic_class, channel, state, status_reason, accounts, turn,
                       fallback_at, fallback_id, secrets, review_at, version, edition, campaign, expires_at, source_row,
                       user_id, address_hash, country, time_zone, addressee, fallback_of, line,
                       platform, app, nullif(siblings, '{}')::uuid[], string_to_array(nullif(other_hashes, ''), ' '), CASE WHEN line IS NOT NULL THEN nextval('place_in_line') END
                FROM progress
                JOIN unnest(:ids::uuid[], :editions::text[], :campaigns::boolean[], :expiries::timestamptz[], :rows::int[],
                            :users::text[], :hashes::text[], :countries::text[], :zones::text[], :addressees::bytea[],
                            :firsts::uuid[], :lines::uuid[], :platforms::text[], :apps::text[], :siblings::text[], :others::text[]) WITH ORDINALITY
                     AS plan(id, edition, campaign, expires_at, source_row,
                             user_id, address_hash, country, time_zone, addressee, fallback_of, line, platform, app, siblings, other_hashes, made) USING (id)
                ORDER BY made
                """)
                .params(DeliveryRows.progressOf(deliveries)
                        .add("editions", delivery -> delivery.plan().header().snapshotDigest())
                        .add("expiries", delivery -> delivery.plan().header().expiresAt())
                        .add("campaigns", delivery -> delivery.plan().header().campaign())
                        .add("rows", delivery -> delivery.plan().row())
                        .add("zones", delivery -> delivery.plan().zone())
                        .add("lines", delivery -> delivery.plan().line())
                        .add("users", delivery -> delivery.plan().userId())
                        .add("hashes", delivery -> delivery.plan().addressHash())
                        .add("countries", delivery -> delivery.plan().traffic().country())
                        .add("platforms", delivery -> delivery.plan().traffic().platform())
                        .add("apps", delivery -> delivery.plan().traffic().app())
                        .add(
                                "siblings",
                                delivery -> delivery.plan().siblings().stream()
                                        .map(UUID::toString)
                                        .collect(joining(",", "{", "}")))
                        .add("others", delivery -> String.join(" ", delivery.otherHashes))
                        .addEncrypted("addressees", delivery -> delivery.plan().addressee())
                        .add("firsts", delivery -> delivery.plan().fallbackOf()))
                .update();
    }

    /** For deliveries that this transaction has locked. */
    void update(List<Delivery> deliveries) {
        jdbc.sql("WITH " + DeliveryRows.PROGRESS + """
                UPDATE delivery SET
                    state = progress.state, status_reason = progress.status_reason, accounts = progress.accounts,
                    turn = CASE WHEN rank IS NOT NULL THEN coalesce(delivery.turn, progress.turn) END,
                    lease_until = CASE WHEN progress.state = delivery.state THEN lease_until END,
                    account = CASE WHEN claimed THEN account END,
                    calls = progress.calls, faults = progress.faults, incidents = progress.incidents,
                    maybe_sent = progress.maybe_sent, waits = progress.waits, drops = progress.drops,
                    next_attempt_at = progress.next_attempt_at, provider_message_id = progress.provider_message_id,
                    watch_until = progress.watch_until, look_up_at = progress.look_up_at,
                    fallback_at = progress.fallback_at, fallback_id = progress.fallback_id,
                    secrets = progress.secrets, review_at = progress.review_at, version = progress.version
                FROM progress WHERE delivery.id = progress.id
                """)
                .params(DeliveryRows.progressOf(deliveries))
                .update();
    }

    public List<Delivery> lock(Collection<UUID> ids) {
        return jdbc.sql("SELECT " + DeliveryRows.COLUMNS
                        + " FROM delivery WHERE id = ANY(:ids) AND id BETWEEN :first AND :last ORDER BY id FOR UPDATE")
                .params(Partitions.idRangeParams(ids))
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    List<Delivery> siblingsOf(List<Delivery> deliveries) {
        return read(deliveries.stream()
                .flatMap(delivery -> delivery.plan().siblings().stream())
                .toList());
    }

    public List<Delivery> read(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("SELECT " + DeliveryRows.COLUMNS
                        + " FROM delivery WHERE id = ANY(:ids) AND id BETWEEN :first AND :last")
                .params(Partitions.idRangeParams(ids))
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    List<Delivery> lockDueForReview(TrafficClass trafficClass, Instant now, int limit) {
        return jdbc.sql("""
                SELECT %s FROM delivery WHERE traffic_class = ? AND review_at <= ?
                ORDER BY review_at LIMIT ? FOR UPDATE SKIP LOCKED
                """.formatted(DeliveryRows.COLUMNS))
                .params(trafficClass.toString(), Row.timestamp(now), limit)
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    List<Delivery> lockWithLapsedLease(TrafficClass trafficClass, int limit) {
        return jdbc.sql(
                        "SELECT " + DeliveryRows.COLUMNS
                                + " FROM delivery WHERE traffic_class = ? AND lease_until < now() LIMIT ? FOR UPDATE SKIP LOCKED")
                .params(trafficClass.toString(), limit)
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    public List<Delivery> lockDueForLookUp(Account account, TrafficClass trafficClass, Instant now, int limit) {
        return jdbc.sql("""
                SELECT %s FROM delivery WHERE account = ? AND traffic_class = ? AND look_up_at <= ? AND address_hash IS NOT NULL
                ORDER BY look_up_at LIMIT ? FOR UPDATE SKIP LOCKED
                """.formatted(DeliveryRows.COLUMNS))
                .params(account.name(), trafficClass.toString(), Row.timestamp(now), limit)
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    /** Until the transaction ends, so that two deliveries cannot both take one message of a provider's list for theirs. */
    public void lockAddress(String addressHash) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid address'), hashtext(?))")
                .param(addressHash)
                .query()
                .listOfRows();
    }

    /** Until the transaction ends. Each is named by its lowest id, and no class shares a lock with another. */
    void lockFamilies(TrafficClass trafficClass, Set<UUID> ids) {
        jdbc.sql("""
                SELECT pg_advisory_xact_lock(hashtext('barid family ' || :class), key)
                FROM (SELECT DISTINCT hashtext(id::text) & 1023 AS key FROM unnest(:ids::uuid[]) AS id ORDER BY 1) AS sorted
                """)
                .param("class", trafficClass.toString())
                .param("ids", SqlArrays.ids(ids))
                .query()
                .listOfRows();
    }

    public Optional<Delivery> find(String tenant, UUID id) {
        return jdbc.sql("SELECT " + DeliveryRows.COLUMNS + " FROM delivery WHERE id = ? AND tenant = ?")
                .params(id, tenant)
                .query(DeliveryRows.mapper(jdbc))
                .optional();
    }

    /** Looks through a bounded number, so a page of a rare state may be short although more follow. */
    public Page<Delivery> ofNotification(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        Optional<UUID> end = states.size() == DeliveryState.values().length
                ? Optional.empty()
                : endOfStretch(notificationId, page.after());
        Page<Delivery> found = page.pageOf(
                jdbc.sql("""
                SELECT %s FROM delivery WHERE notification_id = :notification AND id > :after AND id <= :end AND state = ANY(:states)
                ORDER BY id LIMIT :limit
                """.formatted(DeliveryRows.COLUMNS))
                        .param("notification", notificationId)
                        .param("after", page.after())
                        .param("end", end.orElse(Ids.MAX))
                        .param("limit", page.rowsToRead())
                        .param("states", states.stream().map(Enum::name).toArray(String[]::new))
                        .query(DeliveryRows.mapper(jdbc))
                        .list(),
                Delivery::id);
        return found.nextCursor() == null ? new Page<>(found.data(), end.orElse(null)) : found;
    }

    /** The {@link DeliveryPlan#row} of each delivery that was sent, or still may be. */
    public BitSet rowsNotStopped(UUID notificationId) {
        var rows = new BitSet();
        Optional<UUID> after = Optional.of(Ids.MIN);
        while (after.isPresent()) {
            Optional<UUID> end = endOfStretch(notificationId, after.get());
            jdbc.sql("""
                    SELECT source_row FROM delivery WHERE notification_id = ? AND id > ? AND id <= ? AND state NOT IN ('SUPPRESSED', 'EXPIRED')
                    """)
                    .params(notificationId, after.get(), end.orElse(Ids.MAX))
                    .query(Row.mapper(row -> row.integer("source_row")))
                    .list()
                    .forEach(rows::set);
            after = end;
        }
        return rows;
    }

    /** Empty if fewer are left. */
    private Optional<UUID> endOfStretch(UUID notificationId, UUID after) {
        return jdbc.sql("SELECT id FROM delivery WHERE notification_id = ? AND id > ? ORDER BY id OFFSET ? LIMIT 1")
                .params(notificationId, after, STRETCH)
                .query(Row.mapper(row -> row.id("id")))
                .optional();
    }

    /** Bounded by the size of a request. A campaign has {@link CampaignCounters}. */
    List<DeliveryCount> count(UUID notificationId) {
        return jdbc.sql("""
                SELECT channel, state, maybe_sent, provider_message_id IS NOT NULL AS has_message_id, count(*)
                FROM delivery WHERE notification_id = ? GROUP BY 1, 2, 3, 4
                """)
                .param(notificationId)
                .query(Row.mapper(row -> {
                    DeliveryState state = row.enumValue("state", DeliveryState.class);
                    CountedState stage =
                            CountedState.of(state, false, row.bool("maybe_sent"), row.bool("has_message_id"));
                    return new DeliveryCount(
                            row.enumValue("channel", Channel.class), state, stage.reach(), row.bigint("count"));
                }))
                .list();
    }
}
