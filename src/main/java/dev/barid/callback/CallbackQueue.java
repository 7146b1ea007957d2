package dev.barid.callback;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.CallResult;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Job;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.WorkQueue;
import dev.barid.queue.retry.AttemptCounts;
import dev.barid.queue.retry.Backoff;
import dev.barid.queue.retry.RetryPolicy;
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

/** The work queue of callbacks. Each tenant's receiver is an account; see {@link ReceiverAccounts}. */
@Component
class CallbackQueue implements WorkQueue {
    /** A callback is retried until it expires, however many attempts that takes. */
    private static final RetryPolicy RETRIES =
            new RetryPolicy(new Backoff(Duration.ofSeconds(5), Duration.ofHours(1)), Integer.MAX_VALUE, true);

    record Post(CallbackStore.Claimed callback, CallbackSender receiver) implements Job {
        @Override
        public AttemptId attempt() {
            return callback.attempt();
        }

        @Override
        public String tenant() {
            return callback.tenant();
        }

        @Override
        public CallOutcome call(CallGate gate) {
            return receiver.post(attempt().work(), callback.payload(), gate).join();
        }
    }

    private final Catalog catalog;
    private final CallbackStore store;
    private final Accounts accounts;
    private final Adapters adapters;
    private final Database database;
    private final Clock clock;

    CallbackQueue(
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
        List<Account> receivers = accounts.ofWorkKind(ReceiverAccounts.KIND);
        if (!receivers.isEmpty()) {
            TrafficClass.OF_MESSAGES.forEach(
                    trafficClass -> lanes.put(CallbackPublisher.laneOf(trafficClass), receivers));
        }
        return lanes;
    }

    @Override
    public Set<Lane> advance(TrafficClass trafficClass) {
        var lane = new Lane(ReceiverAccounts.KIND, trafficClass);
        store.sweep(lane, clock.instant());
        return readyKeys(lane).isEmpty() ? Set.of() : Set.of(lane);
    }

    @Override
    public List<FairnessKey> readyKeys(Lane lane) {
        return store.tenantsWithWorkDue(lane, tenants(), clock.instant()).stream()
                .map(tenant -> new FairnessKey(AccountOrder.only(ReceiverAccounts.nameOf(tenant)), tenant))
                .toList();
    }

    @Override
    public Map<String, Integer> openLaneMessages(Lane lane) {
        return store.openLaneMessages(lane);
    }

    /** A receiver belongs to one tenant, so {@code quotas} has one entry. */
    @Override
    public Picked dispatch(LaneMessage laneMessage, Map<FairnessKey, Integer> quotas) {
        Map.Entry<FairnessKey, Integer> quota = quotas.entrySet().iterator().next();
        List<UUID> queued = store.queue(laneMessage, quota.getKey().tenant(), quota.getValue(), clock.instant());
        return new Picked(queued, queued.size() < quota.getValue() ? quotas.keySet() : Set.of());
    }

    @Override
    public List<Job> claim(LaneMessage laneMessage, Duration lease) {
        Account account = accounts.named(laneMessage.account()).orElseThrow();
        CallbackSender receiver = adapters.as(CallbackSender.class, account).orElseThrow();
        return store.claim(laneMessage, lease).stream()
                .<Job>map(callback -> new Post(callback, receiver))
                .toList();
    }

    @Override
    public void requeue(LaneMessage laneMessage) {
        store.requeue(laneMessage, clock.instant());
    }

    @Override
    public void record(TrafficClass trafficClass, List<CallResult> callResults) {
        var delivered = new ArrayList<UUID>();
        var retries = new ArrayList<CallbackStore.Retry>();
        for (CallResult callResult : callResults) {
            if (callResult.outcome() instanceof CallOutcome.Failed failed) {
                retries.add(retryOf(callResult, failed));
            } else {
                delivered.add(callResult.attempt().work());
            }
        }
        database.runInTransaction(trafficClass.pool(), () -> {
            store.remove(delivered);
            if (!retries.isEmpty()) {
                store.retry(retries);
            }
        });
    }

    private CallbackStore.Retry retryOf(CallResult callResult, CallOutcome.Failed failed) {
        boolean withheld = failed.equals(CallGate.WITHHELD);
        Instant now = clock.instant();
        return new CallbackStore.Retry(
                callResult.attempt().work(),
                callResult.release().number(),
                withheld ? now : nextAttemptAt(callResult, failed, now),
                withheld ? null : failed.code());
    }

    private static Instant nextAttemptAt(CallResult callResult, CallOutcome.Failed failed, Instant now) {
        String receiver = callResult.release().account();
        boolean probe = callResult.release().trial();
        AttemptCounts attempts =
                AttemptCounts.NONE.plusCalls(callResult.attempt().number()).after(failed, probe, now);
        var choices = new RetryPolicy.Choices(receiver, probe, true, null, AccountOrder.only(receiver));
        RetryPolicy.Next next = RETRIES.after(
                failed.failure(), attempts, choices, now, now.plus(CallbackPublisher.TTL), ThreadLocalRandom.current());
        return ((RetryPolicy.Retry) next).at();
    }

    @Override
    public Depth depth(Lane lane) {
        return store.depth(lane, tenants(), clock.instant());
    }
}
