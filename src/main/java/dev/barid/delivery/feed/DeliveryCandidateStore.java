package dev.barid.delivery.feed;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.search.DeliverySearchStore;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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

    /** The statements that read one index, for spans of ids: of the coordinator's tables first, and then of history. */
    private record Index(List<String> current, List<String> history) {}

    private static final Index PENDING =
            new Index(List.of("SELECT id, id, true FROM work WHERE id < :before"), List.of());

    /** The rows of schema version 10 are in no range, and in no index by state. */
    private static final String EARLIER = "SELECT id, id, true FROM delivery_v10 WHERE id < :before";

    /** All the states are also written out, so that a generic plan can use the partial indexes. */
    private static final String IN_STATE = """
            (SELECT id, id AS last_id, true FROM %s WHERE state IN (%s)
             AND state >= '%3$s' AND (state, id) < ('%3$s', :before) ORDER BY state DESC, id DESC LIMIT :limit)""";

    private static final String IN_RANGES = """
            SELECT first_id, last_id,
                   type = '' OR (:type IN ('', type) AND :class IN ('', traffic_class) AND strpos(channels, :channel) > 0)
            FROM (%s) AS ranges""";

    /** The keys are written as a range, or the planner may walk another index through all of history. */
    private static final String BY_COLUMN = """
            (SELECT * FROM %1$s WHERE %2$s >= %3$s AND (%2$s, first_id) < (%3$s, :before)
             ORDER BY %2$s DESC, first_id DESC LIMIT :limit)""";

    private static final Index ALL = ofRanges(
            table -> "SELECT * FROM " + table + " WHERE first_id < :before ORDER BY first_id DESC LIMIT :limit");
    private static final Index OF_TENANT = ofRanges(table -> byColumn(table, "tenant"));
    private static final Index OF_TYPE = ofRanges(table -> byColumn(table, "type"));
    private static final Index OF_NOTIFICATION = ofRanges(table -> "SELECT * FROM (SELECT * FROM " + table
            + " WHERE notification_id = :notification OFFSET 0) AS own WHERE first_id < :before");

    private final JdbcClient jdbc;
    private final Accounts accounts;
    private final DeliverySearchStore search;
    private final Shards shards;

    DeliveryCandidateStore(JdbcClient jdbc, Accounts accounts, DeliverySearchStore search, Shards shards) {
        this.jdbc = jdbc;
        this.accounts = accounts;
        this.search = search;
        this.shards = shards;
    }

    private static Index ofRanges(UnaryOperator<String> rangesIn) {
        return new Index(
                List.of(IN_RANGES.formatted(rangesIn.apply("delivery_range"))),
                List.of(IN_RANGES.formatted(rangesIn.apply("past_range")), EARLIER));
    }

    /** The column is empty in a range that a migration has made. */
    private static String byColumn(String table, String column) {
        return BY_COLUMN.formatted(table, column, ":" + column) + " UNION ALL "
                + BY_COLUMN.formatted(table, column, "''");
    }

    private static Index ofStates(Set<DeliveryState> states) {
        String all =
                UNSUCCESSFUL.stream().map(state -> "'" + state.name() + "'").collect(joining(", "));
        String each = states.stream()
                .flatMap(state -> Stream.of("delivery", "delivery_state")
                        .map(table -> IN_STATE.formatted(table, all, state.name())))
                .collect(joining(" UNION "));
        return new Index(List.of(), List.of(each, EARLIER));
    }

    /** Where several indexes serve, the one that reaches furthest back is used. */
    Candidates newest(DeliveryFilter filter, UUID before, int limit) {
        String userId = filter.userId();
        if (userId != null) {
            UUID since = Ids.lowerBound(filter.since());
            List<Span> spans = search.ofUser(userId, before, limit).stream()
                    .filter(id -> Ids.ORDER.compare(id, since) >= 0)
                    .map(id -> new Span(id, id, true))
                    .toList();
            return candidatesIn(spans, before, limit);
        }
        return indexesFor(filter).stream()
                .map(index -> candidatesIn(spansIn(index, filter, before, limit), before, limit))
                .min(Comparator.comparing(found -> requireNonNullElse(found.reached(), Ids.MIN), Ids.ORDER))
                .orElseThrow();
    }

    List<UUID> allOfUser(String userId) {
        return search.ofUser(userId, Ids.MAX, Integer.MAX_VALUE);
    }

    private static List<Index> indexesFor(DeliveryFilter filter) {
        var indexes = new ArrayList<Index>();
        if (UNSUCCESSFUL.containsAll(filter.states())) {
            indexes.add(ofStates(filter.states()));
        } else if (filter.states().stream().allMatch(DeliveryState::isPending)) {
            indexes.add(PENDING);
        }
        if (filter.type() != null) {
            indexes.add(OF_TYPE);
        }
        indexes.add(filter.notification() != null ? OF_NOTIFICATION : filter.tenant() != null ? OF_TENANT : ALL);
        return indexes;
    }

    private List<Span> spansIn(Index index, DeliveryFilter filter, UUID before, int limit) {
        var spans = new TreeSet<>(Comparator.comparing(Span::first, Ids.ORDER.reversed()));
        index.current().forEach(statement -> spans.addAll(query(statement, filter, before, limit)));
        shards.awaitAllCommits();
        index.history().forEach(statement -> spans.addAll(query(statement, filter, before, limit)));
        return spans.stream().limit(limit).toList();
    }

    private List<Span> query(String statement, DeliveryFilter filter, UUID before, int limit) {
        String channelOfProvider =
                accounts.named(filter.provider()).map(Account::workKind).orElse("");
        return jdbc.sql("""
                        SELECT * FROM (%s) AS each (first_id, last_id, may_match)
                        WHERE first_id >= :since ORDER BY first_id DESC LIMIT :limit
                        """.formatted(statement))
                .param("tenant", filter.tenant())
                .param("notification", filter.notification())
                .param("type", Objects.toString(filter.type(), ""))
                .param("class", Objects.toString(filter.trafficClass(), ""))
                .param("channel", Objects.toString(filter.channel(), channelOfProvider))
                .param("before", before)
                .param("since", Ids.lowerBound(filter.since()))
                .param("limit", limit)
                .query(Row.mapper(row -> new Span(row.id("first_id"), row.id("last_id"), row.bool("may_match"))))
                .list();
    }

    private static Candidates candidatesIn(List<Span> spans, UUID before, int limit) {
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
