package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.AccountOrder;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.dispatch.retry.Backoff;
import dev.barid.dispatch.retry.RetryPolicy;
import dev.barid.dispatch.retry.Tries;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.notification.Queues;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Messenger;
import dev.barid.provider.Refusal;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/** Applies the results of calls to their deliveries, in the caller's transaction. */
@Component
class Outcomes {
    private final DeliveryStore store;
    private final AttemptStore attempts;
    private final Ledger ledger;
    private final Refusals refusals;
    private final Planner planner;
    private final Editions editions;
    private final Accounts accounts;
    private final Adapters adapters;
    private final AccountHealth health;
    private final Outbox outbox;
    private final Clock clock;

    Outcomes(
            DeliveryStore store,
            AttemptStore attempts,
            Ledger ledger,
            Refusals refusals,
            Planner planner,
            Editions editions,
            Accounts accounts,
            Adapters adapters,
            AccountHealth health,
            Outbox outbox,
            Clock clock) {
        this.store = store;
        this.attempts = attempts;
        this.ledger = ledger;
        this.refusals = refusals;
        this.planner = planner;
        this.editions = editions;
        this.accounts = accounts;
        this.adapters = adapters;
        this.health = health;
        this.outbox = outbox;
        this.clock = clock;
    }

    void record(TrafficClass trafficClass, List<Result> results) {
        Map<UUID, Delivery> locked =
                store
                        .lock(results.stream()
                                .map(result -> result.attempt().work())
                                .toList())
                        .stream()
                        .collect(toMap(Delivery::id, delivery -> delivery));
        var changed = new ArrayList<Delivery>();
        var overtaken = new ArrayList<UUID>();
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var made = new ArrayList<Attempt>();
        for (Result result : results) {
            Delivery delivery = requireNonNull(locked.get(result.attempt().work()));
            Attempt attempt = Attempt.of(result);
            boolean latest = delivery.release == result.release().number();
            boolean awaited = latest && delivery.state == DeliveryState.SENDING;
            if (awaited) {
                apply(delivery, result);
                changed.add(delivery);
            } else if (latest && delivery.state == DeliveryState.UNKNOWN && !attempt.possiblySent()) {
                settleAsUnsent(delivery, result);
                changed.add(delivery);
            } else {
                // A receipt or the sweeper came first. The attempt is one more fact, and the fold adds them all up.
                overtaken.add(delivery.id());
            }
            if (!awaited || !result.outcome().equals(Departure.WITHHELD)) {
                made.add(attempt);
            }
            if (result.outcome() instanceof CallOutcome.Refused refusal) {
                refused.put(delivery, refusal);
            }
        }
        attempts.write(made);
        refusals.record(refused);
        ledger.save(changed);
        outbox.add(Queues.receipts(trafficClass), overtaken);
    }

    /** The sweeper had to call it unknown, and wiped its secrets. It cannot be sent again, but its fallback can. */
    private void settleAsUnsent(Delivery delivery, Result late) {
        delivery.tries = delivery.tries.withMaybeSent(attempts.of(List.of(delivery.id())).stream()
                .anyMatch(other -> other.possiblySent() && !other.id().equals(late.attempt())));
        if (late.outcome() instanceof CallOutcome.Refused refused) {
            delivery.refused(refused.refusal());
        } else if (late.outcome().equals(Departure.WITHHELD)) {
            delivery.giveUp(StatusReason.INTERRUPTED);
        } else {
            delivery.giveUp(StatusReason.of(((CallOutcome.Failed) late.outcome()).failure()));
        }
    }

    private void apply(Delivery delivery, Result result) {
        if (result.outcome() instanceof CallOutcome.Accepted accepted) {
            delivery.accepted(accepted.messageId());
        } else if (result.outcome() instanceof CallOutcome.Refused refused) {
            if (refused.refusal() == Refusal.REJECTED && delivery.tries.maybeSent() && isIdempotent(result.release())) {
                // What it refuses may be the reuse of the key, and then the first call did arrive.
                delivery.giveUp(StatusReason.REJECTED);
            } else {
                delivery.refused(refused.refusal());
            }
        } else if (result.outcome().equals(Departure.WITHHELD)) {
            delivery.withheld();
        } else {
            failed(delivery, (CallOutcome.Failed) result.outcome(), result.release());
        }
    }

    private void failed(Delivery delivery, CallOutcome.Failed failed, Release release) {
        Origin origin = delivery.plan().origin();
        SendingRules rules = editions.of(origin).rules();
        Instant now = clock.instant();
        AccountOrder onward = delivery.accounts.afterFailureOf(release.account());
        boolean canFailOver = onward.untried().stream()
                .flatMap(name -> accounts.named(name).stream())
                .anyMatch(account -> health.canTake(account, origin.tenant(), origin.trafficClass()));
        Tries tries = delivery.tries.after(failed, release.trial(), now);
        RetryPolicy.Next next = new RetryPolicy(
                        Backoff.of(origin.trafficClass()), rules.maxAttempts(), rules.repeatsUnknown())
                .after(
                        failed.failure(),
                        tries,
                        new RetryPolicy.Choices(
                                release.account(),
                                release.trial(),
                                isIdempotent(release),
                                canFailOver ? onward : null,
                                planner.accountsFor(delivery.plan())),
                        now,
                        origin.expiresAt(),
                        ThreadLocalRandom.current());
        delivery.failed(failed.failure(), tries, next, now);
    }

    private boolean isIdempotent(Release release) {
        return accounts.named(release.account())
                .map(adapters::messengerOf)
                .filter(Messenger::isIdempotent)
                .isPresent();
    }
}
