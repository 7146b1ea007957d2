package dev.barid.queue;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds the handler behind a lane, and the accounts that serve it. */
@Component
public class WorkHandlers {
    private record Served(WorkHandler handler, Map<String, Account> accounts) {}

    private final List<WorkHandler> all;
    private volatile Map<Lane, Served> byLane = Map.of();

    WorkHandlers(List<WorkHandler> all) {
        this.all = all;
        refresh();
    }

    /** A lane that has lost its last account stays, as results may still come in for it. */
    public final synchronized void refresh() {
        var lanes = new LinkedHashMap<Lane, Served>();
        byLane.forEach((lane, served) -> lanes.put(lane, new Served(served.handler(), Map.of())));
        for (WorkHandler handler : all) {
            handler.lanes().forEach((lane, accounts) -> {
                var byName = new LinkedHashMap<String, Account>();
                accounts.forEach(account -> byName.put(account.name(), account));
                lanes.put(lane, new Served(handler, byName));
            });
        }
        byLane = lanes;
    }

    public Set<Lane> lanes() {
        return byLane.keySet();
    }

    public WorkHandler of(Lane lane) {
        return requireNonNull(byLane.get(lane)).handler();
    }

    public List<Account> accountsOf(Lane lane) {
        return List.copyOf(requireNonNull(byLane.get(lane)).accounts().values());
    }

    /** Empty for one that a reload has removed, or that only another node knows. */
    public Optional<Account> accountOf(Lane lane, String name) {
        return Optional.ofNullable(requireNonNull(byLane.get(lane)).accounts().get(name));
    }
}
