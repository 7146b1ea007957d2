package dev.barid.callback;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Content;
import dev.barid.catalog.Part;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.AccountOrder;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Flow;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.retry.Backoff;
import dev.barid.dispatch.retry.RetryPolicy;
import dev.barid.dispatch.retry.Tries;
import dev.barid.platform.database.Database;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Messenger;
import dev.barid.provider.Outgoing;
import dev.barid.provider.Traffic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/** Callbacks, as dispatch sees them. */
@Component
class CallbackBacklog implements Backlog {
    /** No count of attempts ends a callback: only its expiry does. */
    private static final RetryPolicy RETRIES =
            new RetryPolicy(new Backoff(Duration.ofSeconds(5), Duration.ofHours(1)), Integer.MAX_VALUE, true);

    record Post(CallbackStore.Claimed callback, TrafficClass trafficClass, Messenger receiver) implements Job {
        @Override
        public AttemptId attempt() {
            return callback.attempt();
        }

        @Override
        public String tenant() {
            return callback.tenant();
        }

        @Override
        public CallOutcome call(Departure departure) {
            var body = new Content(Map.of(Part.BODY, callback.payload()));
            return receiver.send(
                    new Outgoing(
                            attempt(),
                            new Traffic(tenant(), trafficClass, null),
                            "",
                            "",
                            body,
                            List.of(),
                            Callbacks.PATIENCE,
                            null),
                    departure);
        }
    }

    private final Catalog catalog;
    private final CallbackStore store;
    private final Accounts accounts;
    private final Adapters adapters;
    private final Database database;
    private final Clock clock;

    CallbackBacklog(
            CallbackStore store,
            Catalog catalog,
            Accounts accounts,
            Adapters adapters,
            Database database,
            Clock clock) {
        this.catalog = catalog;
        this.store = store;
        this.accounts = accounts;
        this.adapters = adapters;
        this.database = database;
        this.clock = clock;
    }

    private List<String> tenants() {
        return catalog.tenants().values().stream()
                .filter(tenant -> tenant.callback() != null)
                .map(Tenant::name)
                .toList();
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var lanes = new LinkedHashMap<Lane, List<Account>>();
        List<Account> receivers = accounts.carrying(Receivers.KIND);
        if (!receivers.isEmpty()) {
            TrafficClass.OF_MESSAGES.forEach(trafficClass -> lanes.put(Callbacks.laneOf(trafficClass), receivers));
        }
        return lanes;
    }

    @Override
    public Set<Lane> advance(TrafficClass trafficClass) {
        var lane = new Lane(Receivers.KIND, trafficClass);
        store.sweep(lane, clock.instant());
        return readyFlows(lane).isEmpty() ? Set.of() : Set.of(lane);
    }

    @Override
    public List<Flow> readyFlows(Lane lane) {
        return store.withWorkDue(lane, tenants(), clock.instant()).stream()
                .map(tenant -> new Flow(AccountOrder.only(Receivers.nameOf(tenant)), tenant))
                .toList();
    }

    @Override
    public Map<String, Integer> openReleases(Lane lane) {
        return store.openReleases(lane).entrySet().stream()
                .collect(toMap(open -> Receivers.nameOf(open.getKey()), Map.Entry::getValue));
    }

    /** An account has one tenant, and so one flow. */
    @Override
    public Picked release(Release release, Map<Flow, Integer> quotas) {
        Map.Entry<Flow, Integer> quota = quotas.entrySet().iterator().next();
        List<UUID> queued = store.queue(release, quota.getKey().tenant(), quota.getValue(), clock.instant());
        return new Picked(queued, queued.size() < quota.getValue() ? quotas.keySet() : Set.of());
    }

    @Override
    public List<Job> claim(Release release, Duration lease) {
        Messenger receiver =
                adapters.messengerOf(accounts.named(release.account()).orElseThrow());
        return store.claim(release, lease).stream()
                .<Job>map(callback -> new Post(callback, release.lane().trafficClass(), receiver))
                .toList();
    }

    @Override
    public void handBack(Release release) {
        store.handBack(release, clock.instant());
    }

    @Override
    public void record(TrafficClass trafficClass, List<Result> results) {
        var taken = new ArrayList<UUID>();
        var retries = new ArrayList<CallbackStore.Retry>();
        for (Result result : results) {
            result.outcome()
                    .failedAs(any -> true)
                    .ifPresentOrElse(
                            failed -> retries.add(retryOf(result, failed)),
                            () -> taken.add(result.attempt().work()));
        }
        database.runInTransaction(trafficClass.pool(), () -> {
            store.remove(taken);
            if (!retries.isEmpty()) {
                store.retry(retries);
            }
        });
    }

    private CallbackStore.Retry retryOf(Result result, CallOutcome.Failed failed) {
        boolean withheld = failed.equals(Departure.WITHHELD);
        Instant now = clock.instant();
        return new CallbackStore.Retry(
                result.attempt().work(),
                result.release().number(),
                withheld ? now : nextTry(result, failed, now),
                withheld ? null : failed.code());
    }

    private static Instant nextTry(Result result, CallOutcome.Failed failed, Instant now) {
        String receiver = result.release().account();
        RetryPolicy.Next next = RETRIES.after(
                failed.failure(),
                Tries.NONE
                        .plusCalls(result.attempt().number())
                        .after(failed, result.release().trial(), now),
                new RetryPolicy.Choices(receiver, result.release().trial(), true, null, AccountOrder.only(receiver)),
                now,
                now.plus(Callbacks.PATIENCE),
                ThreadLocalRandom.current());
        return ((RetryPolicy.Retry) next).at();
    }

    @Override
    public Depth depth(Lane lane) {
        return store.depth(lane, tenants(), clock.instant());
    }
}
