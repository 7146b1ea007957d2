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
        Map<FlowKey, Long> heads =
                headsOf(groups.keySet().stream().map(GroupKey::flow).distinct().toList());
        groups.forEach((key, members) -> {
            long head = requireNonNull(heads.get(key.flow()));
            boolean large = key.group() != null && members.size() >= LARGE;
            long turn = large ? Math.max(head, requireNonNullElse(tails.getIfPresent(key), head)) : head;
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

    /** An empty flow starts from the time, which keeps its rows behind the index entries of its finished work. */
    private Map<FlowKey, Long> headsOf(List<FlowKey> flows) {
        if (flows.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                        SELECT position, coalesce((
                            SELECT turn FROM work WHERE lane = flow.lane AND route = flow.route AND tenant = flow.tenant
                                AND turn IS NOT NULL AND lease IS NULL
                            ORDER BY turn LIMIT 1), (extract(epoch FROM now()) * 1e6)::bigint) AS head
                        FROM unnest(:lanes::text[], :routes::text[], :tenants::text[]) WITH ORDINALITY AS flow(lane, route, tenant, position)
                        """)
                .params(SqlArrays.of(flows)
                        .add("lanes", FlowKey::lane)
                        .add("routes", FlowKey::route)
                        .add("tenants", FlowKey::tenant))
                .query(Row.toMap(row -> flows.get(row.integer("position") - 1), row -> row.bigint("head")));
    }
}
