package dev.barid.queue.dispatch;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.infra.db.Database;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.Wakeups;
import dev.barid.queue.WorkQueue;
import dev.barid.queue.WorkQueues;
import dev.barid.ratelimit.NodeHeartbeats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Tops a lane up from the backlog, choosing the account and sharing it between tenants. */
@Component
public class Dispatcher {
    private final Map<String, FairShare> fairShares = new ConcurrentHashMap<>();
    private final Database database;
    private final DispatchStore store;
    private final WorkQueues workQueues;
    private final Catalog catalog;
    private final AccountHealth health;
    private final NodeHeartbeats heartbeats;
    private final Wakeups wakeups;

    Dispatcher(
            Database database,
            DispatchStore store,
            WorkQueues workQueues,
            Catalog catalog,
            AccountHealth health,
            NodeHeartbeats heartbeats,
            Wakeups wakeups) {
        this.database = database;
        this.store = store;
        this.workQueues = workQueues;
        this.catalog = catalog;
        this.health = health;
        this.heartbeats = heartbeats;
        this.wakeups = wakeups;
    }

    /** The safety net under the wake-ups, and what makes retries happen when they are due. */
    public void poll(TrafficClass trafficClass) {
        workQueues
                .withLanesOf(trafficClass)
                .forEach(workQueue -> workQueue.advance(trafficClass).forEach(wakeups::triggerDispatcher));
    }

    /** Commits the releases, and returns their lane messages. */
    public List<String> release(Lane lane) {
        return database.inTransaction(lane.trafficClass().pool(), () -> {
            store.lock(lane);
            WorkQueue workQueue = workQueues.of(lane);
            var laneMessages = new ArrayList<LaneMessage>();
            var flowsByAccount = new HashMap<Account, List<FairnessKey>>();
            for (FairnessKey fairnessKey : workQueue.readyKeys(lane)) {
                choose(lane, fairnessKey, laneMessages)
                        .ifPresent(account -> flowsByAccount
                                .computeIfAbsent(account, any -> new ArrayList<>())
                                .add(fairnessKey));
            }
            if (!flowsByAccount.isEmpty()) {
                Map<String, Integer> open = workQueue.openLaneMessages(lane);
                flowsByAccount.forEach((account, flows) ->
                        fill(lane, account, flows, open.getOrDefault(account.name(), 0), laneMessages));
            }
            return laneMessages.stream().map(Json::text).toList();
        });
    }

    /** The flow's first account that can take work. One that is passed over gets a probe now and then. */
    private Optional<Account> choose(Lane lane, FairnessKey fairnessKey, List<LaneMessage> laneMessages) {
        List<Account> accounts = fairnessKey.accounts().all().stream()
                .flatMap(name -> workQueues.accountOf(lane, name).stream())
                .toList();
        if (accounts.isEmpty()) {
            workQueues.of(lane).reassign(lane, fairnessKey);
        }
        for (Account account : accounts) {
            if (health.canTake(account, fairnessKey.tenant(), lane.trafficClass())) {
                return Optional.of(account);
            }
            if (health.tryProbe(account, fairnessKey.tenant(), lane.trafficClass())) {
                releaseSet(lane, account, true, Map.of(fairnessKey, 1), laneMessages);
            }
        }
        return Optional.empty();
    }

    private void fill(
            Lane lane, Account account, List<FairnessKey> flows, int openSets, List<LaneMessage> laneMessages) {
        TrafficClass trafficClass = lane.trafficClass();
        int senders = heartbeats.count(node -> node.sends(trafficClass));
        LaneDepth depth = LaneDepth.of(account.limitsOf(trafficClass).rate().perSecond(), senders);
        FairShare fairShare =
                fairShares.computeIfAbsent(lane + " " + account.name(), any -> new FairShare(this::weightOf));
        for (int set = openSets; set < depth.sets() && !flows.isEmpty(); set++) {
            flows.removeAll(releaseSet(lane, account, false, fairShare.divide(depth.setSize(), flows), laneMessages));
        }
    }

    /** Returns the flows that ran dry. */
    private Set<FairnessKey> releaseSet(
            Lane lane,
            Account account,
            boolean trial,
            Map<FairnessKey, Integer> quotas,
            List<LaneMessage> laneMessages) {
        var laneMessage = new LaneMessage(lane, account.name(), store.nextNumber(), trial, List.of());
        WorkQueue.Picked picked = workQueues.of(lane).dispatch(laneMessage, quotas);
        if (!picked.queued().isEmpty()) {
            laneMessages.add(laneMessage.of(picked.queued()));
        } else if (picked.drained().size() < quotas.size()) {
            // Policy stopped the whole set, so no consumer will ask for the next.
            Database.afterCommit(() -> wakeups.triggerDispatcher(lane));
        }
        return picked.drained();
    }

    private int weightOf(String tenant) {
        return catalog.tenant(tenant).map(Tenant::weight).orElse(1);
    }
}
