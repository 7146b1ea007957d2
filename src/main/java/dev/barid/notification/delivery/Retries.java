package dev.barid.notification.delivery;

import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.AccountOrder;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.retry.Backoff;
import dev.barid.dispatch.retry.RetryPolicy;
import dev.barid.dispatch.retry.Tries;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Failure;
import dev.barid.provider.Messenger;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Decides when and where a delivery goes after a call that did not send it, or may not have. */
@Component
class Retries {
    private final Planner planner;
    private final Editions editions;
    private final Accounts accounts;
    private final Adapters adapters;
    private final AccountHealth health;
    private final Clock clock;

    Retries(
            Planner planner,
            Editions editions,
            Accounts accounts,
            Adapters adapters,
            AccountHealth health,
            Clock clock) {
        this.planner = planner;
        this.editions = editions;
        this.accounts = accounts;
        this.adapters = adapters;
        this.health = health;
        this.clock = clock;
    }

    void afterFailure(Delivery delivery, String account, CallOutcome.Failed failed, boolean trial) {
        Instant now = clock.instant();
        Failure failure = failed.failure();
        if (!failed.retryAfter().isZero()) {
            delivery.waits = delivery.waits.with(account, now.plus(failed.retryAfter()));
        }
        decide(delivery, account, failure, delivery.tries.after(failure.outcome(failed.code()), trial, now), trial);
        if (failure.mayHaveBeenSent()
                && !trial
                && delivery.state == DeliveryState.PLANNED
                && adapterOf(account, messenger -> messenger.lookUp().isPresent())) {
            delivery.lookUpBeforeRetry(now);
        }
    }

    /** Any refusal counts as an incident of the delivery, so that a provider which drops it each time is not paid for ever. */
    void afterRefusal(Delivery delivery, String account, Failure failure, boolean paused) {
        Tries tries = delivery.tries.after(Failure.SENDER_INCIDENT.outcome(""), paused, clock.instant());
        decide(delivery, account, failure, tries, paused);
    }

    /** One that may have arrived goes to no other account, unless its type accepts a duplicate. */
    void withoutAccount(Delivery delivery, String account) {
        boolean stays = delivery.tries.maybeSent()
                && !editions.of(delivery.plan().origin()).rules().repeatsUnknown();
        delivery.ruleOut(
                account, stays ? AccountOrder.only(account) : planner.accountsFor(delivery.plan()), clock.instant());
    }

    /** Whether a call that ends in doubt would be the delivery's last. */
    boolean isAtRisk(Delivery delivery, String account) {
        return !editions.of(delivery.plan().origin()).rules().repeatsUnknown() && !isIdempotent(account);
    }

    boolean isIdempotent(String account) {
        return adapterOf(account, Messenger::isIdempotent);
    }

    private void decide(Delivery delivery, String account, Failure failure, Tries tries, boolean trial) {
        Origin origin = delivery.plan().origin();
        SendingRules rules = editions.of(origin).rules();
        Instant now = clock.instant();
        AccountOrder onward = delivery.accounts.afterFailureOf(account);
        boolean canFailOver = onward.untried().stream()
                .flatMap(name -> accounts.named(name).stream())
                .anyMatch(other -> health.canTake(other, origin.tenant(), origin.trafficClass()));
        boolean repeatIsHarmless = isIdempotent(account)
                || (failure == Failure.SERVER_ERROR && adapterOf(account, Messenger::collapsesRepeats));
        RetryPolicy.Next next = new RetryPolicy(
                        Backoff.of(origin.trafficClass()), rules.maxAttempts(), rules.repeatsUnknown())
                .after(
                        failure,
                        tries,
                        new RetryPolicy.Choices(
                                account,
                                trial,
                                repeatIsHarmless,
                                canFailOver ? onward : null,
                                planner.accountsFor(delivery.plan())),
                        now,
                        origin.expiresAt(),
                        ThreadLocalRandom.current());
        delivery.failed(failure, tries, next, now);
    }

    private boolean adapterOf(String account, Predicate<Messenger> test) {
        return accounts.named(account).map(adapters::messengerOf).filter(test).isPresent();
    }
}
