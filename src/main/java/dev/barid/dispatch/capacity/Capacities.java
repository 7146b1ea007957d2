package dev.barid.dispatch.capacity;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Limits;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * The capacity behind each account. Accounts that name one budget get the same. After a reload has changed a budget's
 * limits, calls that were under way finish with the old capacity, and both book on the one row.
 */
@Component
public class Capacities implements AutoCloseable {

    private final Map<Limits, Capacity> byLimits = new ConcurrentHashMap<>();
    private final Function<Limits, Capacity> opener;

    Capacities(Accounts accounts, BudgetStore store, DatabaseTime time, Nodes nodes, Alerts alerts, Trouble trouble) {
        this.opener = limits -> new Capacity(limits, store, time, nodes, alerts, trouble);
        open(accounts.all());
    }

    public final void open(List<Account> accounts) {
        limitsOf(accounts).forEach(limits -> byLimits.computeIfAbsent(limits, opener));
    }

    public Capacity of(Account account, TrafficClass trafficClass) {
        return of(account.limitsOf(trafficClass));
    }

    public Capacity of(Limits limits) {
        return byLimits.computeIfAbsent(limits, opener);
    }

    public void closeAllBut(List<Account> inUse) {
        Set<Limits> kept = limitsOf(inUse);
        for (Limits limits : Set.copyOf(byLimits.keySet())) {
            if (!kept.contains(limits)) {
                requireNonNull(byLimits.remove(limits)).close();
            }
        }
    }

    private static Set<Limits> limitsOf(List<Account> accounts) {
        return accounts.stream()
                .flatMap(account -> account.allLimits().stream())
                .collect(toSet());
    }

    @Override
    public void close() {
        byLimits.values().forEach(Capacity::close);
    }
}
