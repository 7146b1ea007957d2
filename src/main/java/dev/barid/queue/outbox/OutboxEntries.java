package dev.barid.queue.outbox;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.Batches;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds entries to the outbox, in the caller's transaction. */
@Component
public class OutboxEntries {
    private static final int MAX_SHARED_WEIGHT = 500;

    /** @param weight how many rows the entry will cost its consumer */
    record Entry(
            @JsonProperty("subjects") List<UUID> subjects,
            @JsonProperty("weight") int weight) {}

    /** An entry that waits until it is due. */
    public record Timer(Lane lane, String tenant, UUID subject, int weight, Instant dueAt) {}

    private final WorkStore store;
    private final JdbcClient jdbc;
    private final Clock clock;

    OutboxEntries(WorkStore store, JdbcClient jdbc, Clock clock) {
        this.store = store;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** All the subjects share one row. */
    public void add(Lane lane, Collection<UUID> subjects) {
        if (!subjects.isEmpty()) {
            store.add(List.of(entryOf(Ids.at(clock.instant()), lane, "", List.copyOf(subjects), subjects.size())));
        }
    }

    /** One entry, under a new id. */
    public void addOne(Lane lane, String tenant, UUID subject, int weight) {
        store.add(List.of(entryOf(Ids.at(clock.instant()), lane, tenant, List.of(subject), weight)));
    }

    /** An entry for each subject, under the subject's own id. Tenants take turns, and light entries pass heavy ones. */
    public void addEach(Lane lane, String tenant, Map<UUID, Integer> weights) {
        store.add(weights.entrySet().stream()
                .map(each -> entryOf(each.getKey(), lane, tenant, List.of(each.getKey()), each.getValue()))
                .toList());
    }

    /** Like {@link #addEach}, for entries that are not due yet. */
    public void addTimers(List<Timer> timers) {
        store.add(timers.stream()
                .map(timer -> entryOf(
                                timer.subject(), timer.lane(), timer.tenant(), List.of(timer.subject()), timer.weight())
                        .scheduled(false, timer.dueAt()))
                .toList());
    }

    /**
     * Adds timers under the given ids, in place of others. It never waits: a timer that is firing stays, so its handler must
     * bear a look too many.
     */
    public void replaceTimers(Collection<UUID> old, Map<UUID, Timer> fresh) {
        if (!old.isEmpty()) {
            store.remove(jdbc.sql("SELECT id FROM work WHERE id = ANY(:ids) FOR UPDATE SKIP LOCKED")
                    .param("ids", SqlArrays.ids(old))
                    .query(Row.mapper(row -> row.id("id")))
                    .list());
        }
        var rows = new ArrayList<Work>();
        fresh.forEach((id, timer) ->
                rows.add(entryOf(id, timer.lane(), timer.tenant(), List.of(timer.subject()), timer.weight())
                        .scheduled(false, timer.dueAt())));
        store.add(rows);
    }

    /** Timers of one lane, tenant and due time share rows, which have ids of their own. Those that are due are ready at once. */
    public void addSharedTimers(List<Timer> timers) {
        record Alike(Lane lane, String tenant, @Nullable Instant dueAt) {}
        Instant now = clock.instant();
        var rows = new ArrayList<Work>();
        timers.stream()
                .collect(groupingBy(timer ->
                        new Alike(timer.lane(), timer.tenant(), timer.dueAt().isAfter(now) ? timer.dueAt() : null)))
                .forEach((alike, all) -> {
                    for (List<Timer> some : Batches.splitByBytes(all, Timer::weight, MAX_SHARED_WEIGHT)) {
                        List<UUID> subjects = some.stream().map(Timer::subject).toList();
                        int weight = some.stream().mapToInt(Timer::weight).sum();
                        rows.add(entryOf(Ids.at(now), alike.lane(), alike.tenant(), subjects, weight)
                                .scheduled(alike.dueAt() == null, alike.dueAt()));
                    }
                });
        store.add(rows);
    }

    /** The route only sorts the entries into flows, one for each power of ten of their weight. */
    static Work entryOf(UUID id, Lane lane, String tenant, List<UUID> subjects, int weight) {
        return Work.of(id, lane, tenant, Integer.toString((int) Math.log10(weight)), new Entry(subjects, weight));
    }

    static int leastWeightIn(Flow flow) {
        return (int) Math.pow(10, Math.max(0, NumberUtils.toInt(flow.key().route())));
    }

    /** The subjects of {@link #addEach} that still wait, in their order, between two ids. */
    public List<UUID> waiting(List<Lane> lanes, String tenant, UUID after, UUID before, int limit) {
        return jdbc.sql("""
                        SELECT id FROM work WHERE group_id IS NULL AND lane <> '' AND id > :after AND id < :before
                          AND lane || '' = ANY(:lanes) AND tenant = :tenant
                        ORDER BY id LIMIT :limit
                        """)
                .param("lanes", lanes.stream().map(Lane::toString).toArray(String[]::new))
                .param("tenant", tenant)
                .param("after", after)
                .param("before", before)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }
}
