package dev.barid.queue.dispatch;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.infra.db.Database;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneLag;
import dev.barid.queue.LaneRun;
import dev.barid.queue.LaneStore;
import dev.barid.queue.WorkHandlers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Variable;
import org.springframework.stereotype.Component;

/** Gives each flow to the first of its accounts that can take it, so work fails over and back with no write to its rows. */
@Component
public class AccountChooser {
    private final WorkHandlers handlers;
    private final LaneStore store;
    private final AccountHealth health;
    private final LaneLag lag;
    private final Database database;

    AccountChooser(WorkHandlers handlers, LaneStore store, AccountHealth health, LaneLag lag, Database database) {
        this.handlers = handlers;
        this.store = store;
        this.health = health;
        this.lag = lag;
        this.database = database;
    }

    public List<Dispatch> choose(@Variable("run") LaneRun run) {
        Lane lane = run.lane();
        var dispatches = new ArrayList<Dispatch>();
        var byAccount = new LinkedHashMap<String, Dispatch>();
        for (Flow flow : database.using(
                lane.trafficClass().pool(), () -> handlers.of(lane).worthACall(lane, store.flows(lane)))) {
            choose(run, flow, dispatches)
                    .ifPresentOrElse(
                            account -> byAccount
                                    .computeIfAbsent(
                                            account.name(), any -> new Dispatch(run, account, false, new ArrayList<>()))
                                    .flows
                                    .add(flow),
                            () -> lag.heldBack(lane));
        }
        if (byAccount.isEmpty()) {
            lag.emptied(lane);
        }
        dispatches.addAll(byAccount.values());
        // Accounts that share a budget take turns at being the first to ask for it.
        Collections.shuffle(dispatches);
        return dispatches;
    }

    /** An account that is passed over gets a probe now and then. */
    private Optional<Account> choose(LaneRun run, Flow flow, List<Dispatch> probes) {
        Lane lane = run.lane();
        String tenant = flow.key().tenant();
        List<Account> accounts = flow.key().accounts().all().stream()
                .flatMap(name -> handlers.accountOf(lane, name).stream())
                .toList();
        if (accounts.isEmpty()) {
            database.runInTransaction(
                    lane.trafficClass().pool(), () -> handlers.of(lane).onStranded(lane, flow));
        }
        for (Account account : accounts) {
            if (health.canTake(account, tenant, lane.trafficClass())) {
                return Optional.of(account);
            }
            if (health.isProbeDue(account, tenant, lane.trafficClass())) {
                probes.add(new Dispatch(run, account, true, List.of(flow)));
            }
        }
        return Optional.empty();
    }
}
