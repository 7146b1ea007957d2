package dev.barid.delivery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.policy.Quota;
import dev.barid.queue.Lane;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which deliveries have drawn on each quota, and until when that counts. */
@Component
class QuotaStore {
    record Draw(UUID delivery, Quota quota) {}

    private final JdbcClient jdbc;

    QuotaStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Until the transaction ends. */
    void lock(Lane lane) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid lane'), hashtext(?))")
                .param(lane.toString())
                .query()
                .listOfRows();
    }

    void add(List<Draw> draws, Instant now) {
        if (!draws.isEmpty()) {
            jdbc.sql("""
                    INSERT INTO quota_draw (key, delivery_id, counts_until)
                    SELECT * FROM unnest(:keys::text[], :deliveries::uuid[], :until::timestamptz[])
                    ON CONFLICT (key, delivery_id) DO UPDATE SET counts_until = excluded.counts_until
                    """)
                    .params(SqlArrays.of(draws)
                            .add("keys", draw -> draw.quota().key())
                            .add("deliveries", Draw::delivery)
                            .add("until", draw -> now.plus(draw.quota().rate().window())))
                    .update();
        }
    }

    /** One that ended with nothing sent holds no place, unless a provider refused its recipient or its message. */
    Map<String, Set<UUID>> holdersOf(List<String> keys, Instant at) {
        if (keys.isEmpty()) {
            return Map.of();
        }
        return jdbc
                .sql("""
                SELECT key, delivery_id FROM quota_draw WHERE key = ANY(:keys) AND counts_until > :at AND NOT coalesce((
                    SELECT NOT maybe_sent AND (state IN ('SUPPRESSED', 'EXPIRED', 'DEAD_LETTER')
                        OR state = 'FAILED_PERMANENT' AND status_reason NOT IN ('invalid_address', 'rejected', 'unreachable'))
                    FROM delivery_history WHERE id = delivery_id), false)
                """)
                .param("keys", SqlArrays.texts(keys))
                .param("at", Row.timestamp(at))
                .query(Row.mapper(row -> Map.entry(row.text("key"), row.id("delivery_id"))))
                .list()
                .stream()
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toCollection(HashSet::new))));
    }

    int removeLapsed(Instant now, int most) {
        return jdbc.sql("""
                DELETE FROM quota_draw WHERE ctid = ANY(ARRAY(
                    SELECT ctid FROM quota_draw WHERE counts_until <= ? LIMIT ? FOR UPDATE SKIP LOCKED))
                """).params(Row.timestamp(now), most).update();
    }
}
