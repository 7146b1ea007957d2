package dev.barid.callback;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.queue.DeadLetters;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Callbacks that their receiver did not accept within a day. A replay gives each another day. */
@Component
class CallbackDeadLetters implements DeadLetters {
    private static final int BATCH_SIZE = 5_000;

    /** No other work is ever without both a turn and a due time. */
    static final String DEAD = "turn IS NULL AND due_at IS NULL AND lane <> ''";

    private final JdbcClient jdbc;
    private final WorkStore work;
    private final Database database;
    private final Clock clock;

    CallbackDeadLetters(JdbcClient jdbc, WorkStore work, Database database, Clock clock) {
        this.jdbc = jdbc;
        this.work = work;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        return matching(filter, after, limit, "").stream()
                .map(row -> {
                    Callback callback = Callback.of(row);
                    return new DeadLetter(
                            row.id(),
                            CallbackPublisher.laneOf(row.lane().trafficClass()),
                            row.tenant(),
                            callback.reason(),
                            ReceiverAccounts.nameOf(row.tenant()),
                            callback.calls(),
                            callback.calls() > 0,
                            null,
                            row.expiresAt());
                })
                .toList();
    }

    @Override
    public int replay(Filter filter) {
        Instant now = clock.instant();
        return changeAll(
                filter,
                dead -> work.save(dead.stream()
                        .map(row -> row.holding(Callback.of(row).forReplay())
                                .expiring(now.plus(CallbackPublisher.TTL))
                                .scheduled(false, now))
                        .toList()));
    }

    @Override
    public int discard(Filter filter) {
        return changeAll(filter, dead -> work.remove(dead.stream().map(Work::id).toList()));
    }

    private int changeAll(Filter filter, Consumer<List<Work>> change) {
        int count = 0;
        int changed;
        do {
            changed = database.inTransaction(Pool.BACKGROUND, () -> {
                List<Work> dead = matching(filter, Ids.MIN, BATCH_SIZE, "FOR UPDATE");
                change.accept(dead);
                return dead.size();
            });
            count += changed;
        } while (changed == BATCH_SIZE);
        return count;
    }

    private List<Work> matching(Filter filter, UUID after, int limit, String locking) {
        return work.read(filter.bindTo(jdbc.sql("""
                        SELECT id FROM work WHERE %s AND id > :after
                          AND (cardinality(:ids) = 0 OR id = ANY(:ids))
                          AND (:tenant::text IS NULL OR tenant = :tenant)
                          AND (:lane::text IS NULL OR 'callback.' || split_part(lane, '.', 2) = :lane)
                          AND (:account::text IS NULL OR 'callback.' || tenant = :account)
                          AND (:reason::text IS NULL OR data::json ->> 'reason' = :reason)
                        ORDER BY id LIMIT :limit %s
                        """.formatted(DEAD, locking)))
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list());
    }
}
