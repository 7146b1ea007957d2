package dev.barid.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Gives ready work its turn. Each group counts on from the head of its flow, so a small notification takes turns with a
 * large one instead of waiting behind it.
 */
@Component
class Turns {
    /** A group that adds this much at once is a campaign, and its next rows continue behind these. */
    private static final int LARGE = 100;

    private record FlowKey(Lane lane, String route, String tenant) {}

    private record GroupKey(FlowKey flow, @Nullable UUID group) {}

    /** The turns of a flow's first unclaimed row and of its last row. */
    private record Span(long head, long last) {}

    private final Cache<GroupKey, Long> tails =
            Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();
    private final JdbcClient jdbc;

    Turns(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    List<WorkRows.Placed> assign(List<Work> all) {
        var placed = new ArrayList<WorkRows.Placed>(all.size());
        var groups = new LinkedHashMap<GroupKey, List<Work>>();
        for (Work work : all) {
            if (work.ready()) {
                var flow = new FlowKey(work.lane(), requireNonNull(work.route()), work.tenant());
                groups.computeIfAbsent(new GroupKey(flow, work.group()), any -> new ArrayList<>())
                        .add(work);
            } else {
                placed.add(new WorkRows.Placed(work, null));
            }
        }
        Map<FlowKey, Span> spans =
                spansOf(groups.keySet().stream().map(GroupKey::flow).distinct().toList());
        groups.forEach((key, members) -> {
            Span span = requireNonNull(spans.get(key.flow()));
            long head = span.head();
            boolean large = key.group() != null && members.size() >= LARGE;
            long turn = large
                    ? Math.max(head, Math.min(span.last(), requireNonNullElse(tails.getIfPresent(key), head)))
                    : head;
            for (Work work : members) {
                // Work that is of no group shares one turn, within which the oldest id goes first.
                placed.add(new WorkRows.Placed(work, key.group() == null ? head + 1 : ++turn));
            }
            if (large) {
                tails.put(key, turn);
            }
        });
        return placed;
    }

    /** Turns stay close together, or the rows beyond a gap would be passed for as long as a backlog lasts. */
    private Map<FlowKey, Span> spansOf(List<FlowKey> flows) {
        if (flows.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql(
                        """
                        SELECT position, last, coalesce((SELECT turn FROM %1$s AND lease IS NULL ORDER BY turn LIMIT 1), last) AS head
                        FROM unnest(:lanes::text[], :routes::text[], :tenants::text[]) WITH ORDINALITY AS flow(lane, route, tenant, position),
                            LATERAL (SELECT coalesce((SELECT turn FROM %1$s ORDER BY turn DESC LIMIT 1), 0) AS last OFFSET 0) AS tail
                        """.formatted(
                                        "work WHERE lane = flow.lane AND route = flow.route AND tenant = flow.tenant AND turn IS NOT NULL"))
                .params(SqlArrays.of(flows)
                        .add("lanes", FlowKey::lane)
                        .add("routes", FlowKey::route)
                        .add("tenants", FlowKey::tenant))
                .query(Row.toMap(
                        row -> flows.get(row.integer("position") - 1),
                        row -> new Span(row.bigint("head"), row.bigint("last"))));
    }
}
