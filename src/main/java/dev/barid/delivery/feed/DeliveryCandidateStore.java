package dev.barid.delivery.feed;

import static java.util.Objects.requireNonNullElse;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds ids that may match a filter, newest first. No index serves all filters, as each would slow every send. So each
 * statement here reads one index, and returns every match in the span of ids that it covers, among others.
 */
@Component
class DeliveryCandidateStore {
    /** @param reached the oldest id that was looked at; null if none is older */
    record Candidates(List<UUID> ids, @Nullable UUID reached) {}

    /** Consecutive ids, or just one. */
    private record Span(UUID first, UUID last, boolean mayMatch) {}

    private static final Set<DeliveryState> UNSUCCESSFUL = EnumSet.of(
            DeliveryState.UNKNOWN,
            DeliveryState.SUPPRESSED,
            DeliveryState.EXPIRED,
            DeliveryState.FAILED_PERMANENT,
            DeliveryState.DEAD_LETTER);

    /** The offsets and the order keep the planner, which may have seen empty tables, from walking another index. */
    private static final String OF_USER = """
            SELECT id, id, true FROM (SELECT id FROM deliveries_to_user(:user) OFFSET 0) AS sent WHERE id < :before
            UNION SELECT id, id, true FROM (
                SELECT id FROM (SELECT id, group_id, user_id FROM work WHERE turn IS NOT NULL OFFSET 0) AS ready
                WHERE group_id IS NOT NULL AND user_id = :user
                UNION ALL (SELECT id FROM work WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL
                           AND user_id BETWEEN :user AND :user ORDER BY user_id) OFFSET 0) AS pending
            WHERE id < :before
            """;

    private static final String PENDING = "SELECT id, id, true FROM work WHERE id < :before";

    /** The rows of schema version 10 are in no range, and in no index by state. */
    private static final String EARLIER =
            "(SELECT id, id, true FROM delivery_v10 WHERE id < :before ORDER BY id DESC LIMIT :limit)";

    /** The states are also written out, so that a generic plan can use the partial indexes. */
    private static final String IN_STATES = """
            SELECT id, id, true FROM unnest(:states::text[]) AS wanted, LATERAL (
                (SELECT id FROM delivery WHERE %1$s) UNION ALL (SELECT id FROM delivery_state WHERE %1$s)) AS each
            UNION %2$s
            """.formatted("""
            state IN ('UNKNOWN', 'SUPPRESSED', 'EXPIRED', 'FAILED_PERMANENT', 'DEAD_LETTER')
            AND state >= wanted AND (state, id) < (wanted, :before) ORDER BY state DESC, id DESC LIMIT :limit""", EARLIER);

    private static final String IN_RANGES = """
            SELECT first_id, last_id,
                   type = '' OR (:type IN ('', type) AND :class IN ('', traffic_class) AND strpos(channels, :channel) > 0)
            FROM (%s) AS ranges UNION
            """ + EARLIER;

    private static final String ALL = IN_RANGES.formatted(
            "SELECT * FROM delivery_range WHERE first_id < :before ORDER BY first_id DESC LIMIT :limit");

    /** The keys are written as a range, or the planner may walk another index through all of history. */
    private static final String BY_COLUMN = """
            SELECT own.* FROM unnest(ARRAY[:%1$s, '']) AS wanted, LATERAL (
                SELECT * FROM delivery_range WHERE %1$s >= wanted AND (%1$s, first_id) < (wanted, :before)
                ORDER BY %1$s DESC, first_id DESC LIMIT :limit) AS own""";

    private static final String OF_TENANT = IN_RANGES.formatted(BY_COLUMN.formatted("tenant"));
    private static final String OF_TYPE = IN_RANGES.formatted(BY_COLUMN.formatted("type"));

    private static final String OF_NOTIFICATION = IN_RANGES.formatted("""
            SELECT * FROM (SELECT * FROM delivery_range WHERE notification_id = :notification OFFSET 0) AS own
            WHERE first_id < :before""");

    private final JdbcClient jdbc;
    private final Accounts accounts;

    DeliveryCandidateStore(JdbcClient jdbc, Accounts accounts) {
        this.jdbc = jdbc;
        this.accounts = accounts;
    }

    /** Where several indexes serve, the one that reaches furthest back is used. */
    Candidates newest(DeliveryFilter filter, UUID before, int limit) {
        return statementsFor(filter).stream()
                .map(statement -> query(statement, filter, before, limit))
                .min(Comparator.comparing(found -> requireNonNullElse(found.reached(), Ids.MIN), Ids.ORDER))
                .orElseThrow();
    }

    List<UUID> allOfUser(String userId) {
        return jdbc.sql("SELECT id FROM (" + OF_USER + ") AS each (id, last_id, may_match) ORDER BY id DESC")
                .param("user", userId)
                .param("before", Ids.MAX)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    private static List<String> statementsFor(DeliveryFilter filter) {
        if (filter.userId() != null) {
            return List.of(OF_USER);
        }
        var statements = new ArrayList<String>();
        if (UNSUCCESSFUL.containsAll(filter.states())) {
            statements.add(IN_STATES);
        } else if (filter.states().stream().allMatch(DeliveryState::isPending)) {
            statements.add(PENDING);
        }
        if (filter.type() != null) {
            statements.add(OF_TYPE);
        }
        statements.add(filter.notification() != null ? OF_NOTIFICATION : filter.tenant() != null ? OF_TENANT : ALL);
        return statements;
    }

    private Candidates query(String statement, DeliveryFilter filter, UUID before, int limit) {
        String channelOfProvider =
                accounts.named(filter.provider()).map(Account::workKind).orElse("");
        List<Span> spans = jdbc.sql("""
                        SELECT * FROM (%s) AS each (first_id, last_id, may_match)
                        WHERE first_id >= :since ORDER BY first_id DESC LIMIT :limit
                        """.formatted(statement))
                .param("tenant", filter.tenant())
                .param("user", filter.userId())
                .param("notification", filter.notification())
                .param("type", Objects.toString(filter.type(), ""))
                .param("class", Objects.toString(filter.trafficClass(), ""))
                .param("channel", Objects.toString(filter.channel(), channelOfProvider))
                .param("states", filter.states().stream().map(Enum::name).toArray(String[]::new))
                .param("before", before)
                .param("since", Ids.lowerBound(filter.since()))
                .param("limit", limit)
                .query(Row.mapper(row -> new Span(row.id("first_id"), row.id("last_id"), row.bool("may_match"))))
                .list();
        List<UUID> ids = spans.stream()
                .filter(Span::mayMatch)
                .flatMap(span -> Ids.downFrom(span.last(), span.first()))
                .filter(id -> Ids.ORDER.compare(id, before) < 0)
                .limit(limit)
                .toList();
        if (ids.size() == limit) {
            return new Candidates(ids, ids.get(limit - 1));
        }
        return new Candidates(
                ids, spans.size() < limit ? null : spans.get(limit - 1).first());
    }
}
