package dev.barid.queue.outbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneRun;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.camel.Variable;
import org.springframework.stereotype.Component;

/** Works the outbox's lanes off. An entry is removed in the transaction that does its work, so it is done exactly once. */
@Component
public class Outbox {
    /** The weight of one transaction, unless one entry is heavier. */
    private static final int BATCH_WEIGHT = 1_000;

    private static final int MOST_ENTRIES = 200;
    private static final Duration AFTER_A_CRASH = Duration.ofMinutes(1);

    private final Map<Lane, OutboxHandler> handlers = new LinkedHashMap<>();
    private final WorkStore store;
    private final LaneStore lanes;
    private final Database database;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;

    Outbox(
            List<OutboxHandler> all,
            WorkStore store,
            LaneStore lanes,
            Database database,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock) {
        all.forEach(handler -> handler.lanes().forEach(lane -> handlers.put(lane, handler)));
        this.store = store;
        this.lanes = lanes;
        this.database = database;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public Set<Lane> lanes() {
        return handlers.keySet();
    }

    public String stepOf(Lane lane) {
        return requireNonNull(handlers.get(lane)).step();
    }

    /** Does one batch. If that fails, it finds the entries at fault, and does the others. */
    public void processNext(@Variable("run") LaneRun run) {
        Lane lane = run.lane();
        var batch = new ArrayList<Work>();
        try {
            database.runInTransaction(lane.trafficClass().pool(), () -> {
                run.finishedBatch(lockNext(lane, batch) ? LaneRun.Left.MORE : LaneRun.Left.NOTHING);
                process(lane, batch);
            });
        } catch (RuntimeException e) {
            if (Database.isOutage(e)) {
                throw e;
            }
            FailureIsolation.run(batch, some -> again(lane, some, entries -> process(lane, entries)), this::setAside);
        }
    }

    /** Takes from each flow in turn until the batch is heavy enough. Returns whether it may have left any. */
    private boolean lockNext(Lane lane, List<Work> batch) {
        var flows = new ArrayList<>(lanes.flows(lane));
        if (flows.isEmpty()) {
            return false;
        }
        Collections.shuffle(flows);
        int each = Math.max(1, MOST_ENTRIES / flows.size());
        // What is locked and not taken into the batch is kept from the other consumers for nothing.
        Map<Flow, Integer> quotas = flows.stream()
                .limit(MOST_ENTRIES)
                .collect(toMap(
                        flow -> flow,
                        flow -> Math.max(1, Math.min(each, BATCH_WEIGHT / OutboxEntries.leastWeightIn(flow)))));
        List<Work> locked = lanes.lockNext(lane, quotas);
        var ranks = new HashMap<FairnessKey, Integer>();
        var byRank = new TreeMap<Integer, List<Work>>();
        for (Work entry : locked) {
            int rank = ranks.merge(FairnessKey.parse(requireNonNull(entry.route()), entry.tenant()), 1, Integer::sum);
            byRank.computeIfAbsent(rank, any -> new ArrayList<>()).add(entry);
        }
        int weight = 0;
        for (List<Work> round : byRank.values()) {
            Collections.shuffle(round);
            for (Work entry : round) {
                if (weight >= BATCH_WEIGHT) {
                    return true;
                }
                batch.add(entry);
                weight += entry.dataAs(OutboxEntries.Entry.class).weight();
            }
        }
        return flows.size() > MOST_ENTRIES
                || quotas.entrySet().stream()
                        .anyMatch(quota ->
                                quota.getValue().equals(ranks.get(quota.getKey().key())));
    }

    private void process(Lane lane, List<Work> entries) {
        if (!entries.isEmpty()) {
            store.remove(entries.stream().map(Work::id).toList());
            requireNonNull(handlers.get(lane))
                    .process(entries.stream()
                            .flatMap(entry -> entry.dataAs(OutboxEntries.Entry.class).subjects().stream())
                            .toList());
        }
    }

    /** In a new transaction, for those that no other consumer has taken meanwhile. */
    private void again(Lane lane, List<Work> entries, Consumer<List<Work>> action) {
        database.runInTransaction(
                lane.trafficClass().pool(),
                () -> action.accept(store.lock(entries.stream().map(Work::id).toList())));
    }

    /** An entry with several subjects is split, so that the one at fault holds up no other. */
    private void setAside(Work faulty, RuntimeException failure) {
        Lane lane = faulty.lane();
        Instant now = clock.instant();
        List<UUID> subjects = faulty.dataAs(OutboxEntries.Entry.class).subjects();
        if (subjects.size() > 1) {
            again(
                    lane,
                    List.of(faulty),
                    locked -> locked.forEach(entry -> {
                        store.remove(List.of(entry.id()));
                        store.add(subjects.stream()
                                .map(subject ->
                                        OutboxEntries.entryOf(Ids.at(now), lane, entry.tenant(), List.of(subject), 1))
                                .toList());
                    }));
            return;
        }
        failureLog.report(lane.toString(), failure);
        alerts.raise(
                Alert.Kind.SET_ASIDE,
                lane.toString(),
                "The work for " + subjects.get(0) + " fails, and is tried again each minute");
        again(
                lane,
                List.of(faulty),
                locked -> store.save(locked.stream()
                        .map(entry -> entry.scheduled(false, now.plus(AFTER_A_CRASH)))
                        .toList()));
    }

    /** In the transaction that has locked them. */
    public void onDue(List<Work> due) {
        store.save(due.stream().map(entry -> entry.scheduled(true, null)).toList());
    }
}
