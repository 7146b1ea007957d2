package dev.barid.account;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.ratelimit.AccountLimits;
import dev.barid.ratelimit.DatabaseTime;
import dev.barid.ratelimit.NodeHeartbeats;
import dev.barid.ratelimit.RateLimitStore;
import dev.barid.ratelimit.RateLimiter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * The rate limiter of each account. Accounts that name one budget share a limiter. After a reload has changed a budget's
 * limits, calls that were under way finish with the old limiter, and both book on the same row.
 */
@Component
public class RateLimiters implements AutoCloseable {
    private final Map<AccountLimits, RateLimiter> byLimits = new ConcurrentHashMap<>();
    private final Function<AccountLimits, RateLimiter> opener;

    RateLimiters(
            Accounts accounts,
            RateLimitStore store,
            DatabaseTime time,
            NodeHeartbeats heartbeats,
            Alerts alerts,
            ThrottledLog failureLog) {
        this.opener = limits -> new RateLimiter(limits, store, time, heartbeats, alerts, failureLog);
        open(accounts.all());
    }

    public final void open(List<Account> accounts) {
        limitsOf(accounts).forEach(limits -> byLimits.computeIfAbsent(limits, opener));
    }

    public RateLimiter of(Account account, TrafficClass trafficClass) {
        return of(account.limitsOf(trafficClass));
    }

    public RateLimiter of(AccountLimits limits) {
        return byLimits.computeIfAbsent(limits, opener);
    }

    public void closeAllBut(List<Account> inUse) {
        Set<AccountLimits> kept = limitsOf(inUse);
        for (AccountLimits limits : Set.copyOf(byLimits.keySet())) {
            if (!kept.contains(limits)) {
                requireNonNull(byLimits.remove(limits)).close();
            }
        }
    }

    private static Set<AccountLimits> limitsOf(List<Account> accounts) {
        return accounts.stream()
                .flatMap(account -> account.allLimits().stream())
                .collect(toSet());
    }

    @Override
    public void close() {
        byLimits.values().forEach(RateLimiter::close);
    }
}
