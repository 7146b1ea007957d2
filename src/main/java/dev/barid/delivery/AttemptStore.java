package dev.barid.delivery;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An attempt is written once, when it has ended. While it is in flight, the delivery's claim stands for it. */
@Component
public class AttemptStore {
    private final JdbcClient jdbc;
    private final Shards shards;

    AttemptStore(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /** A result that comes after its lease ran out replaces what was assumed then. */
    void write(List<Attempt> attempts) {
        if (attempts.isEmpty()) {
            return;
        }
        jdbc.sql("""
                INSERT INTO attempt (delivery_id, number, account, started_at, ended_at, outcome, code, provider_message_id, possibly_sent)
                SELECT * FROM unnest(:deliveries::uuid[], :numbers::int[], :accounts::text[], :starts::timestamptz[], :ends::timestamptz[],
                                     :outcomes::text[], :codes::text[], :messageIds::text[], :possiblySent::boolean[])
                ON CONFLICT (delivery_id, number) DO UPDATE
                SET ended_at = excluded.ended_at, outcome = excluded.outcome, code = excluded.code,
                    provider_message_id = excluded.provider_message_id, possibly_sent = excluded.possibly_sent
                """)
                .params(SqlArrays.of(attempts)
                        .addIds("deliveries", attempt -> attempt.id().work())
                        .add("numbers", attempt -> attempt.id().number())
                        .add("accounts", Attempt::account)
                        .addInstants("starts", Attempt::startedAt)
                        .addInstants("ends", Attempt::endedAt)
                        .add("outcomes", Attempt::outcome)
                        .add("codes", Attempt::code)
                        .add("messageIds", Attempt::messageId)
                        .add("possiblySent", Attempt::possiblySent))
                .update();
    }

    /** Each delivery's in their order, with those that still wait in its work. */
    public List<Attempt> of(Collection<Delivery> deliveries) {
        var attempts =
                new TreeMap<AttemptId, Attempt>(comparing(AttemptId::work).thenComparing(AttemptId::number));
        written(deliveries.stream().map(Delivery::id).toList()).forEach(each -> attempts.put(each.id(), each));
        deliveries.forEach(delivery -> delivery.unwrittenAttempts.forEach(each -> attempts.put(each.id(), each)));
        return List.copyOf(attempts.values());
    }

    /** A result that is recorded again after an outage can leave a second row for an accepted attempt. */
    private List<Attempt> written(List<UUID> deliveries) {
        if (deliveries.isEmpty()) {
            return List.of();
        }
        shards.awaitCommits(deliveries);
        return jdbc.sql("""
                        SELECT DISTINCT ON (delivery_id, number) * FROM any_attempt
                        WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last
                        ORDER BY delivery_id, number, outcome <> 'accepted'
                        """)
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

    /** The deliveries among these attempts' that have a receipt for it which says how far the message came. */
    Set<UUID> withReceipts(List<AttemptId> wanted) {
        if (wanted.isEmpty() || !shards.areReachable()) {
            return Set.of();
        }
        List<UUID> ids = wanted.stream().map(AttemptId::work).toList();
        shards.awaitCommits(ids);
        Set<AttemptId> answered = jdbc.sql("""
                        SELECT delivery_id, attempt FROM delivery_event
                        WHERE delivery_id = ANY(:ids) AND delivery_id BETWEEN :first AND :last AND report NOT IN ('unmapped', 'noted')
                        """)
                .params(Partitions.idRangeParams(ids))
                .query(Row.mapper(row -> new AttemptId(row.id("delivery_id"), row.integer("attempt"))))
                .set();
        return wanted.stream().filter(answered::contains).map(AttemptId::work).collect(toSet());
    }
}
