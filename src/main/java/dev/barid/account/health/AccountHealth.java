package dev.barid.account.health;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Durations;
import dev.barid.infra.EnumNames;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Whether an account can take some work now, and what each call's outcome says about that. */
@Component
public class AccountHealth {
    /** A provider that asks for a longer wait than this has stopped taking work, and is not merely busy. */
    private static final Duration LONG_WAIT = Duration.ofMinutes(2);

    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    /** How the reason of a pause for a run of refusals begins. */
    public static final String REFUSED_IN_A_ROW = "refused many recipients in a row";

    private record Watch(AccountBreaker breaker, FirstCall firstCall) {}

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final Pauses pauses;
    private final RateLimiters rateLimiters;
    private final Catalog catalog;
    private final Alerts alerts;
    private final AccountErrorStore errors;
    private final Clock clock;

    AccountHealth(
            Pauses pauses,
            RateLimiters rateLimiters,
            Catalog catalog,
            Alerts alerts,
            AccountErrorStore errors,
            Clock clock) {
        this.pauses = pauses;
        this.rateLimiters = rateLimiters;
        this.catalog = catalog;
        this.alerts = alerts;
        this.errors = errors;
        this.clock = clock;
    }

    /** For an account whose settings have changed: what went wrong under the old ones says nothing of the new. */
    public void reset(Account account) {
        watches.computeIfPresent(
                account.name(), (name, old) -> new Watch(old.breaker(), new FirstCall(System::nanoTime)));
        circuitOf(account).reset();
        pauses.endIncidents(pause -> account.name().equals(pause.scope().account()));
    }

    public CircuitBreaker circuitOf(Account account) {
        return watch(account).breaker().circuit();
    }

    public boolean isBreakerClosed(Account account) {
        return watch(account).breaker().isClosed();
    }

    /** The code of the last failure that counted toward this node's breaker. */
    public Optional<String> lastFaultCodeOf(Account account) {
        return watch(account).breaker().lastFaultCode();
    }

    /** An account that refuses only in its receipts still answers, and a look-up may be what ends its pause. */
    public boolean isWorking(Account account) {
        return pauses.on(Pause.Scope.account(account.name())).stream().allMatch(Pause::endsByReceipt)
                && isBreakerClosed(account);
    }

    /** Whether nothing stops this class as a whole. */
    public boolean isSending(Account account, TrafficClass trafficClass) {
        return pauses.on(new Pause.Scope(account.name(), null, trafficClass)).isEmpty() && isBreakerClosed(account);
    }

    public boolean canTake(Account account, String tenant, TrafficClass trafficClass) {
        return !isPaused(account, tenant, trafficClass, false)
                && isBreakerClosed(account)
                && !rateLimiters.of(account, trafficClass).isClosedTo(trafficClass);
    }

    /** For an account that cannot take this work: whether one call should now try whether it has recovered. */
    public boolean isProbeDue(Account account, String tenant, TrafficClass trafficClass) {
        return !rateLimiters.of(account, trafficClass).isClosedTo(trafficClass)
                && pauses.on(new Pause.Scope(account.name(), tenant, trafficClass)).stream()
                        .allMatch(pauses::isProbeDue)
                && (isBreakerClosed(account) || watch(account).breaker().isTrialDue());
    }

    /** True for the one caller that gets a probe that is due. */
    public boolean tryProbe(Account account, String tenant, TrafficClass trafficClass) {
        return (isBreakerClosed(account) || watch(account).breaker().takeTrial())
                && pauses.on(new Pause.Scope(account.name(), tenant, trafficClass)).stream()
                        .allMatch(pauses::takeProbe);
    }

    /** A probe passes an incident's pause, never an operator's. */
    public boolean isPaused(Account account, String tenant, TrafficClass trafficClass, boolean trial) {
        return pauses.on(new Pause.Scope(account.name(), tenant, trafficClass)).stream()
                .anyMatch(pause -> !(trial && pause.isIncident()));
    }

    /** Limited only around an account's first call. */
    public int mostCallsAtOnce(Account account) {
        return watch(account).firstCall().mostCallsAtOnce(account.limits().rate());
    }

    /** Asks the breaker. A call that it admits must be {@linkplain #observe observed}. */
    public boolean admitCall(Account account) {
        Watch watch = watch(account);
        watch.firstCall().begin();
        return watch.breaker().circuit().tryAcquirePermission();
    }

    /** Whether observing the outcome can neither begin nor end a pause, and so does not block. */
    public boolean changesNothing(CallOutcome outcome) {
        return outcome.equals(CallGate.WITHHELD)
                || (outcome instanceof CallOutcome.Accepted
                        && pauses.all().stream().noneMatch(Pause::isIncident));
    }

    /** For a probe that is lost if the provider fails without saying whether it has sent it. */
    public boolean tryRiskyProbe(Account account) {
        return watch(account).breaker().takeTrialAtRisk();
    }

    public void observe(Account account, String tenant, TrafficClass trafficClass, boolean trial, CallOutcome outcome) {
        try {
            var work = new Pause.Scope(account.name(), tenant, trafficClass);
            outcome.failedAs(Failure.ACCOUNT_INCIDENT::equals)
                    .ifPresent(incident -> pause(account, reachOf(account, trafficClass), reasonOf(incident), false));
            outcome.failedAs(failure -> failure == Failure.THROTTLED || failure == Failure.UNAVAILABLE)
                    .ifPresent(failed -> pauseIfAsked(account, trafficClass, failed));
            boolean works = outcome instanceof CallOutcome.Accepted
                    || (outcome instanceof CallOutcome.Refused refused
                            && refused.refusal().isAboutRecipient());
            if (works) {
                pauses.endIncidents(pause ->
                        (trial || pause.isInformational()) && pause.scope().covers(work) && !pause.endsByReceipt());
            }
            rateLimiters.of(account, trafficClass).observe(outcome);
            // A message's refusal is counted by countRefusal, as one call can carry many messages.
            outcome.failedAs(failure -> failure != Failure.WITHHELD && failure != Failure.SENDER_INCIDENT)
                    .ifPresent(failed -> errors.count(account.name(), failed.code()));
        } finally {
            watch(account).breaker().observe(outcome);
            watch(account).firstCall().end(outcome.equals(CallGate.WITHHELD));
        }
    }

    public void countRefusal(Account account, String code) {
        errors.count(account.name(), code);
    }

    /** An operator's test ends an incident as a probe would. One that fails pauses nothing. */
    public void observeTest(Account account, Pause.Scope work, CallOutcome outcome) {
        outcome.errorCode().ifPresent(code -> errors.count(account.name(), code));
        if (outcome instanceof CallOutcome.Accepted) {
            pauses.endIncidents(pause -> pause.scope().covers(work) && !pause.endsByReceipt());
            if (!isBreakerClosed(account)) {
                circuitOf(account).reset();
            }
        }
    }

    /**
     * Only a transactional call pauses transactional work. A campaign's bad sender, or its one bad row, must not stop
     * login codes, and where the account is really at fault the next of those finds out for the price of one call.
     */
    private static Pause.Scope reachOf(Account account, TrafficClass trafficClass) {
        return new Pause.Scope(account.name(), null, trafficClass == TrafficClass.TRANSACTIONAL ? null : trafficClass);
    }

    /** The cause of a run may be one tenant's sender or text, so where there are several only that tenant's work pauses. */
    public void pauseForRun(Account account, Pause.Scope work, String code, boolean endsByReceipt) {
        boolean shared = account.senders().size() > 1
                || account.serves().tenantsAmong(catalog.tenants().keySet()).size() > 1;
        Pause.Scope scope = shared ? work : reachOf(account, requireNonNull(work.trafficClass()));
        pause(account, scope, reasonOfRun(code), endsByReceipt);
    }

    /** The pause that a run with this code has put on this work. */
    public Optional<Pause> pauseOfRun(Pause.Scope work, String code) {
        return pauses.on(work).stream()
                .filter(pause -> pause.reason().equals(reasonOfRun(code)))
                .findFirst();
    }

    /** The same for any code. Its cause may be in the list, so its probes should try other recipients than the next. */
    public Optional<Pause> pauseOfRun(Pause.Scope work) {
        return pauses.on(work).stream()
                .filter(pause -> pause.reason().startsWith(REFUSED_IN_A_ROW))
                .findFirst();
    }

    private static String reasonOfRun(String code) {
        return REFUSED_IN_A_ROW + " (" + code + ")";
    }

    public boolean awaitsReceipt(Pause.Scope work) {
        return pauses.on(work).stream().anyMatch(Pause::endsByReceipt);
    }

    public boolean hasIncident(Pause.Scope work) {
        return pauses.on(work).stream().anyMatch(Pause::isIncident);
    }

    /** A call which began at this time has reached its recipient, as far as receipts will ever tell. */
    public void observeArrival(Pause.Scope work, Instant calledAt) {
        pauses.endIncidents(
                pause -> pause.endsByReceipt() && pause.scope().covers(work) && calledAt.isAfter(pause.since()));
    }

    /** What one refusal says by itself. Some providers take every message, and only then say that the credit is gone. */
    public void observeRefusal(Account account, Pause.Scope work, Refusal refusal, String code, boolean inReceipt) {
        switch (refusal) {
            case ACCOUNT_FAULT ->
                pause(
                        account,
                        reachOf(account, requireNonNull(work.trafficClass())),
                        reasonOf(Failure.ACCOUNT_INCIDENT.outcome(code)),
                        inReceipt);
            case OVER_LIMIT -> rateLimiters.of(account.limits()).observe(Failure.THROTTLED.outcome(code));
            case NO_ROUTE, SENDER_FAULT ->
                alerts.raise(
                        Alert.Kind.NO_ROUTE,
                        account.name(),
                        "A sender is refused, or cannot reach a country, network or platform (" + code + ")");
            default -> {}
        }
    }

    private void pause(Account account, Pause.Scope scope, String reason, boolean endsByReceipt) {
        pauses.reportIncident(scope, reason, endsByReceipt);
        alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Paused until a probe succeeds: " + reason);
    }

    /** Transactional work is never paused on one reply's word: each call waits only as long as it is told to. */
    private void pauseIfAsked(Account account, TrafficClass trafficClass, CallOutcome.Failed failed) {
        if (failed.retryAfter().compareTo(LONG_WAIT) > 0) {
            Duration wait = Collections.min(List.of(failed.retryAfter(), LONGEST_WAIT));
            String reason = reasonOf(failed) + ", and asked to wait " + Durations.format(wait)
                    + (trafficClass == TrafficClass.TRANSACTIONAL ? "; each new message is still tried" : "");
            pauses.reportWait(new Pause.Scope(account.name(), null, trafficClass), reason, wait);
            alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Its " + trafficClass + " work waits: " + reason);
        }
    }

    private static String reasonOf(CallOutcome.Failed failed) {
        return EnumNames.of(failed.failure()) + " (" + failed.code() + ")";
    }

    private Watch watch(Account account) {
        return watches.computeIfAbsent(
                account.name(),
                name -> new Watch(new AccountBreaker(name, clock, alerts), new FirstCall(System::nanoTime)));
    }
}
