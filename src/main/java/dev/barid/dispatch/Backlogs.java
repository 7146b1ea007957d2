package dev.barid.dispatch;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.Account;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds the backlog behind a lane. */
@Component
public class Backlogs {
    private final List<Backlog> all;
    private final Map<Lane, Backlog> byLane = new LinkedHashMap<>();

    Backlogs(List<Backlog> all) {
        this.all = all;
        all.forEach(backlog -> backlog.lanes().keySet().forEach(lane -> byLane.put(lane, backlog)));
    }

    public List<Backlog> withLanesOf(TrafficClass trafficClass) {
        return all.stream()
                .filter(backlog ->
                        backlog.lanes().keySet().stream().anyMatch(lane -> lane.trafficClass() == trafficClass))
                .toList();
    }

    public Set<Lane> lanes() {
        return byLane.keySet();
    }

    public Backlog of(Lane lane) {
        return requireNonNull(byLane.get(lane));
    }

    public List<Account> accountsOf(Lane lane) {
        return requireNonNull(of(lane).lanes().get(lane));
    }
}
