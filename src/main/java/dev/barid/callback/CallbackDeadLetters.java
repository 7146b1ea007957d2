package dev.barid.callback;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.queue.DeadLetters;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Callbacks that their receiver did not accept within a day. A replay gives each another day. */
@Component
class CallbackDeadLetters implements DeadLetters {
    private static final int BATCH_SIZE = 5_000;
    private static final String MATCHING = """
            FROM callback WHERE due_at IS NULL AND lease_until IS NULL AND id > :after
              AND (cardinality(:ids) = 0 OR id = ANY(:ids))
              AND (:tenant::text IS NULL OR tenant = :tenant)
              AND (:lane::text IS NULL OR 'callback.' || traffic_class = :lane)
              AND (:account::text IS NULL OR 'callback.' || tenant = :account)
              AND (:reason::text IS NULL OR reason = :reason)
            ORDER BY id LIMIT :limit
            """;

    private final JdbcClient jdbc;
    private final Clock clock;

    CallbackDeadLetters(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        return matching("SELECT * " + MATCHING, filter, after, limit)
                .query(Row.mapper(row -> new DeadLetter(
                        row.id("id"),
                        CallbackPublisher.laneOf(row.enumValue("traffic_class", TrafficClass.class)),
                        row.text("tenant"),
                        row.text("reason"),
                        ReceiverAccounts.nameOf(row.text("tenant")),
                        row.integer("calls"),
                        row.integer("calls") > 0,
                        null,
                        row.instant("expires_at"))))
                .list();
    }

    @Override
    public int replay(Filter filter) {
        return changeAll("UPDATE callback SET due_at = :now, expires_at = :expiresAt, calls = 0", filter);
    }

    @Override
    public int discard(Filter filter) {
        return changeAll("DELETE FROM callback", filter);
    }

    private int changeAll(String change, Filter filter) {
        Instant now = clock.instant();
        int count = 0;
        int changed;
        do {
            changed = matching(
                            change + " WHERE id = ANY(ARRAY(SELECT id " + MATCHING + " FOR UPDATE))",
                            filter,
                            Ids.MIN,
                            BATCH_SIZE)
                    .param("now", Row.timestamp(now))
                    .param("expiresAt", Row.timestamp(now.plus(CallbackPublisher.TTL)))
                    .update();
            count += changed;
        } while (changed == BATCH_SIZE);
        return count;
    }

    private JdbcClient.StatementSpec matching(String sql, Filter filter, UUID after, int limit) {
        return filter.bindTo(jdbc.sql(sql)).param("after", after).param("limit", limit);
    }
}
