package dev.barid.queue;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds the work queue behind a lane, and the accounts that serve it. */
@Component
public class WorkQueues {
    private record Served(WorkQueue backlog, List<Account> accounts) {}

    private final List<WorkQueue> all;
    private volatile Map<Lane, Served> byLane = Map.of();

    WorkQueues(List<WorkQueue> all) {
        this.all = all;
        refresh();
    }

    /** A lane that has lost its last account stays, as results may still come in for it. */
    public final synchronized void refresh() {
        var lanes = new LinkedHashMap<Lane, Served>();
        byLane.forEach((lane, served) -> lanes.put(lane, new Served(served.backlog(), List.of())));
        all.forEach(workQueue ->
                workQueue.lanes().forEach((lane, accounts) -> lanes.put(lane, new Served(workQueue, accounts))));
        byLane = lanes;
    }

    public List<WorkQueue> withLanesOf(TrafficClass trafficClass) {
        return byLane.entrySet().stream()
                .filter(lane -> lane.getKey().trafficClass() == trafficClass)
                .map(lane -> lane.getValue().backlog())
                .distinct()
                .toList();
    }

    public Set<Lane> lanes() {
        return byLane.keySet();
    }

    public WorkQueue of(Lane lane) {
        return requireNonNull(byLane.get(lane)).backlog();
    }

    public List<Account> accountsOf(Lane lane) {
        return requireNonNull(byLane.get(lane)).accounts();
    }

    /** Empty for one that a reload has removed, or that only another node knows. */
    public Optional<Account> accountOf(Lane lane, String name) {
        return accountsOf(lane).stream()
                .filter(account -> account.name().equals(name))
                .findFirst();
    }
}
