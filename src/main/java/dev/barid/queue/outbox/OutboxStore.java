package dev.barid.queue.outbox;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.OutboxQueue;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class OutboxStore {
    record Entry(long id, int weight) {}

    private final JdbcClient jdbc;

    OutboxStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * An entry's turn is put off by its weight, times the heavy entries that its tenant has waiting. So light entries
     * pass heavy ones, a tenant's first passes another's hundredth, and none waits for ever.
     */
    void add(OutboxQueue queue, Collection<UUID> subjects, String tenant, int weight) {
        jdbc.sql("""
                INSERT INTO outbox (queue, traffic_class, tenant, subject, weight, turn)
                SELECT :queue, :class, :tenant, unnest(:subjects), :weight, now() + make_interval(secs => :weight * (1 + count(*)))
                FROM (SELECT FROM outbox WHERE queue = :queue AND tenant = :tenant AND weight > 1 LIMIT 100) AS waiting
                """)
                .param("queue", queue.name())
                .param("class", queue.trafficClass().toString())
                .param("tenant", tenant)
                .param("subjects", SqlArrays.ids(subjects))
                .param("weight", weight)
                .update();
    }

    /** Leases entries until {@code window} of weight is out. The commit is not flushed: a lost lease loses nothing. */
    List<Entry> lease(OutboxQueue queue, int window, Duration lease) {
        return jdbc.sql("""
                WITH candidate AS MATERIALIZED (
                    SELECT id, weight, turn FROM outbox
                    WHERE queue = :queue AND (leased_until IS NULL OR leased_until < now())
                    ORDER BY turn LIMIT 1000 FOR UPDATE SKIP LOCKED),
                ranked AS (
                    SELECT id, sum(weight) OVER (ORDER BY turn, id) - weight
                               + (SELECT coalesce(sum(weight), 0) FROM outbox
                                  WHERE queue = :queue AND leased_until >= now()) AS weight_ahead
                    FROM candidate)
                UPDATE outbox SET leased_until = now() + make_interval(secs => :seconds)
                FROM ranked, commit_unflushed()
                WHERE outbox.id = ranked.id AND weight_ahead < :window
                RETURNING outbox.id, outbox.weight
                """)
                .param("queue", queue.name())
                .param("window", window)
                .param("seconds", lease.toSeconds())
                .query(Row.mapper(row -> new Entry(row.bigint("id"), row.integer("weight"))))
                .list();
    }

    /** An entry that another consumer holds is that one's to finish. */
    List<UUID> take(List<Long> entries) {
        return jdbc.sql("""
                WITH free AS MATERIALIZED (SELECT id FROM outbox WHERE id = ANY(:ids) FOR UPDATE SKIP LOCKED)
                DELETE FROM outbox USING free WHERE outbox.id = free.id RETURNING subject
                """)
                .param("ids", entries.toArray(Long[]::new))
                .query(Row.mapper(row -> row.id("subject")))
                .list();
    }

    /** With no weight, it takes no room in the window while it waits. */
    void postpone(long entry, Duration delay) {
        jdbc.sql("UPDATE outbox SET weight = 0, leased_until = now() + make_interval(secs => ?) WHERE id = ?")
                .params(delay.toSeconds(), entry)
                .update();
    }

    /** Skips through the index from queue to queue. */
    List<OutboxQueue> queuesWithWork() {
        return jdbc.sql("""
                WITH RECURSIVE found AS (
                    (SELECT queue, traffic_class FROM outbox ORDER BY queue LIMIT 1)
                    UNION ALL
                    SELECT following.* FROM found, LATERAL (
                        SELECT queue, traffic_class FROM outbox WHERE queue > found.queue ORDER BY queue LIMIT 1) AS following)
                SELECT * FROM found
                """)
                .query(Row.mapper(
                        row -> new OutboxQueue(row.text("queue"), row.enumValue("traffic_class", TrafficClass.class))))
                .list();
    }
}
