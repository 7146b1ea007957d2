package dev.barid.dispatch.release;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Flow;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Wakeups;
import dev.barid.dispatch.capacity.Headroom;
import dev.barid.dispatch.capacity.Nodes;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.platform.Json;
import dev.barid.platform.database.Database;
import dev.barid.provider.Account;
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
public class Releaser {
    private final Map<String, FairShare> fairShares = new ConcurrentHashMap<>();
    private final Database database;
    private final ReleaseStore store;
    private final Backlogs backlogs;
    private final Catalog catalog;
    private final AccountHealth health;
    private final Nodes nodes;
    private final Headroom headroom;
    private final Wakeups wakeups;

    Releaser(
            Database database,
            ReleaseStore store,
            Backlogs backlogs,
            Catalog catalog,
            AccountHealth health,
            Nodes nodes,
            Headroom headroom,
            Wakeups wakeups) {
        this.database = database;
        this.store = store;
        this.backlogs = backlogs;
        this.catalog = catalog;
        this.health = health;
        this.nodes = nodes;
        this.headroom = headroom;
        this.wakeups = wakeups;
    }

    /** The safety net under the wake-ups, and what makes retries happen when they are due. */
    public void poll(TrafficClass trafficClass) {
        backlogs.withLanesOf(trafficClass)
                .forEach(backlog -> backlog.advance(trafficClass).forEach(wakeups::releaser));
    }

    /** Commits the releases, and returns their lane messages. */
    public List<String> release(Lane lane) {
        return database.inTransaction(lane.trafficClass().pool(), () -> {
            store.lock(lane);
            Backlog backlog = backlogs.of(lane);
            var releases = new ArrayList<Release>();
            var flowsByAccount = new HashMap<Account, List<Flow>>();
            for (Flow flow : backlog.readyFlows(lane)) {
                choose(lane, flow, releases)
                        .ifPresent(account -> flowsByAccount
                                .computeIfAbsent(account, any -> new ArrayList<>())
                                .add(flow));
            }
            if (!flowsByAccount.isEmpty()) {
                Map<String, Integer> open = backlog.openReleases(lane);
                flowsByAccount.forEach(
                        (account, flows) -> fill(lane, account, flows, open.getOrDefault(account.name(), 0), releases));
            }
            return releases.stream().map(Json::text).toList();
        });
    }

    /** The flow's first account that can take work. One that is passed over gets a trial call now and then. */
    private Optional<Account> choose(Lane lane, Flow flow, List<Release> releases) {
        List<Account> accounts = flow.accounts().all().stream()
                .flatMap(name -> backlogs.accountOf(lane, name).stream())
                .toList();
        if (accounts.isEmpty()) {
            backlogs.of(lane).reassign(lane, flow);
        }
        for (Account account : accounts) {
            if (health.canTake(account, flow.tenant(), lane.trafficClass())) {
                return Optional.of(account);
            }
            if (health.takeTrial(account, flow.tenant(), lane.trafficClass())) {
                releaseSet(lane, account, true, Map.of(flow, 1), releases);
            }
        }
        return Optional.empty();
    }

    private void fill(Lane lane, Account account, List<Flow> flows, int openSets, List<Release> releases) {
        TrafficClass trafficClass = lane.trafficClass();
        int senders = nodes.count(node -> node.sends(trafficClass));
        LaneDepth depth =
                LaneDepth.of(account.limitsOf(trafficClass).rate().perSecond(), headroom.paceOf(trafficClass), senders);
        FairShare fairShare =
                fairShares.computeIfAbsent(lane + " " + account.name(), any -> new FairShare(this::weightOf));
        for (int set = openSets; set < depth.sets() && !flows.isEmpty(); set++) {
            flows.removeAll(releaseSet(lane, account, false, fairShare.divide(depth.setSize(), flows), releases));
        }
    }

    /** Returns the flows that ran dry. */
    private Set<Flow> releaseSet(
            Lane lane, Account account, boolean trial, Map<Flow, Integer> quotas, List<Release> releases) {
        var release = new Release(lane, account.name(), store.nextNumber(), trial, List.of());
        Backlog.Picked picked = backlogs.of(lane).release(release, quotas);
        if (!picked.queued().isEmpty()) {
            releases.add(release.of(picked.queued()));
        } else if (picked.drained().size() < quotas.size()) {
            // Policy stopped the whole set, so no consumer will ask for the next.
            Database.afterCommit(() -> wakeups.releaser(lane));
        }
        return picked.drained();
    }

    private int weightOf(String tenant) {
        return catalog.tenant(tenant).map(Tenant::weight).orElse(1);
    }
}
