package dev.barid.dispatch.capacity;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Limits;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The capacity behind each account. Accounts that name one budget get the same. */
@Component
public class Capacities implements AutoCloseable {
    private final Map<String, Capacity> byBudget = new HashMap<>();

    Capacities(Accounts accounts, BudgetStore store, DatabaseTime time, Nodes nodes, Alerts alerts, Trouble trouble) {
        for (Account account : accounts.all()) {
            account.allLimits()
                    .forEach(limits -> byBudget.computeIfAbsent(
                            limits.budget(), name -> new Capacity(limits, store, time, nodes, alerts, trouble)));
        }
    }

    public Capacity of(Account account, TrafficClass trafficClass) {
        return of(account.limitsOf(trafficClass));
    }

    public Capacity of(Limits limits) {
        return requireNonNull(byBudget.get(limits.budget()));
    }

    @Override
    public void close() {
        byBudget.values().forEach(Capacity::close);
    }
}
