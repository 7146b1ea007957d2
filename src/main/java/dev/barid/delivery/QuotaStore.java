package dev.barid.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.policy.Quota;
import dev.barid.queue.WorkStore;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which deliveries have drawn on each quota, and until when that counts. */
@Component
class QuotaStore {
    record Draw(UUID delivery, Quota quota) {}

    private final JdbcClient jdbc;
    private final WorkStore work;

    QuotaStore(JdbcClient jdbc, WorkStore work) {
        this.jdbc = jdbc;
        this.work = work;
    }

    /** Until the transaction ends. Each quota has a lock of its own, so claims for different people do not take turns. */
    void lock(Collection<String> keys) {
        work.lock(keys.stream()
                .map(key -> UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))
                .toList());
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

    Map<String, List<UUID>> drawsOn(Collection<String> keys, Instant at) {
        return jdbc.sql("SELECT key, delivery_id FROM quota_draw WHERE key = ANY(:keys) AND counts_until > :at")
                .param("keys", SqlArrays.texts(keys))
                .param("at", Row.timestamp(at))
                .query(Row.toGroups(row -> row.text("key"), row -> row.id("delivery_id")));
    }

    int removeLapsed(Instant now, int most) {
        return jdbc.sql("""
                DELETE FROM quota_draw WHERE ctid = ANY(ARRAY(
                    SELECT ctid FROM quota_draw WHERE counts_until <= ? LIMIT ? FOR UPDATE SKIP LOCKED))
                """).params(Row.timestamp(now), most).update();
    }
}
