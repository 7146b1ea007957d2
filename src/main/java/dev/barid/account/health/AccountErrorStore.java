package dev.barid.account.health;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Counts each account's error codes, in replies and in receipts, for a day. Counting never waits for the database, so a
 * killed node loses what it has not saved.
 */
@Component
public class AccountErrorStore {
    public static final Duration KEPT_FOR = Duration.ofHours(24);
    public static final Duration RECENT = Duration.ofMinutes(10);

    private static final int MAX_LISTED = 20;

    /** A gateway's codes are free text, and could differ for each message. */
    private static final int MAX_UNSAVED = 1_000;

    /** @param recent how many of {@code total} came within {@link #RECENT}, which is counted in whole minutes */
    public record CodeCount(String code, long recent, long total, Instant lastAt) {}

    private record Key(String account, Instant minute, String code) {}

    private record Sum(long count, Instant lastAt) {
        Sum plus(Sum later) {
            return new Sum(count + later.count, later.lastAt);
        }
    }

    private final Map<Key, Sum> unsaved = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;
    private final Clock clock;

    AccountErrorStore(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    void count(String account, String code) {
        Instant now = clock.instant();
        if (unsaved.size() < MAX_UNSAVED) {
            unsaved.merge(new Key(account, now.truncatedTo(ChronoUnit.MINUTES), code), new Sum(1, now), Sum::plus);
        }
    }

    /** Writes in key order, so that two nodes cannot deadlock. */
    public synchronized void save() {
        var taken = new HashMap<Key, Sum>();
        unsaved.keySet().forEach(key -> taken.put(key, unsaved.remove(key)));
        if (taken.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        INSERT INTO account_error (account, minute, code, count, last_at)
                        SELECT * FROM unnest(:accounts::text[], :minutes::timestamptz[], :codes::text[],
                                             :counts::bigint[], :lasts::timestamptz[])
                        ORDER BY 1, 2, 3
                        ON CONFLICT (account, minute, code) DO UPDATE
                        SET count = account_error.count + excluded.count,
                            last_at = greatest(account_error.last_at, excluded.last_at)
                        """)
                .params(SqlArrays.of(taken.entrySet())
                        .add("accounts", row -> row.getKey().account())
                        .addInstants("minutes", row -> row.getKey().minute())
                        .add("codes", row -> row.getKey().code())
                        .add("counts", row -> row.getValue().count())
                        .addInstants("lasts", row -> row.getValue().lastAt()))
                .update();
    }

    public void deleteOld() {
        jdbc.sql("DELETE FROM account_error WHERE minute < ?")
                .param(Row.timestamp(clock.instant().minus(KEPT_FOR)))
                .update();
    }

    /** The most frequent of late come first. This node's errors are all there, and another's within ten seconds. */
    public List<CodeCount> of(String account) {
        save();
        Instant now = clock.instant();
        return jdbc.sql("""
                        SELECT code, coalesce(sum(count) FILTER (WHERE last_at > :recent), 0) AS recent,
                               sum(count) AS total, max(last_at) AS last_at
                        FROM account_error WHERE account = :account AND minute >= :oldest
                        GROUP BY code ORDER BY 2 DESC, 4 DESC, 1 LIMIT :most
                        """)
                .param("account", account)
                .param("recent", Row.timestamp(now.minus(RECENT)))
                .param("oldest", Row.timestamp(now.minus(KEPT_FOR)))
                .param("most", MAX_LISTED)
                .query(Row.mapper(row -> new CodeCount(
                        row.text("code"), row.bigint("recent"), row.bigint("total"), row.instant("last_at"))))
                .list();
    }
}
