package dev.barid.dispatch.health;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.platform.Names;
import dev.barid.platform.Spans;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.provider.Account;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Failure;
import dev.barid.provider.Refusal;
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

    private static final String REFUSED_IN_A_ROW = "refused many recipients in a row";

    private record Watch(Breaker breaker, FirstCall firstCall) {}

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final Holds holds;
    private final Capacities capacities;
    private final Catalog catalog;
    private final Alerts alerts;
    private final Clock clock;

    AccountHealth(Holds holds, Capacities capacities, Catalog catalog, Alerts alerts, Clock clock) {
        this.holds = holds;
        this.capacities = capacities;
        this.catalog = catalog;
        this.alerts = alerts;
        this.clock = clock;
    }

    /** For an account whose settings have changed: what went wrong under the old ones says nothing of the new. */
    public void startAfresh(Account account) {
        watches.computeIfPresent(account.name(), (name, old) -> new Watch(old.breaker(), new FirstCall()));
        circuitOf(account).reset();
        holds.endIncidents(hold -> account.name().equals(hold.reach().account()));
    }

    public CircuitBreaker circuitOf(Account account) {
        return watch(account).breaker().circuit();
    }

    public boolean isBreakerClosed(Account account) {
        return watch(account).breaker().isClosed();
    }

    /** An account that refuses only in its receipts still answers, and a look-up may be what ends its pause. */
    public boolean isWorking(Account account) {
        return holds.on(Hold.Reach.account(account.name())).stream().allMatch(Hold::endsByReceipt)
                && isBreakerClosed(account);
    }

    /** Whether nothing stops this class as a whole. */
    public boolean isSending(Account account, TrafficClass trafficClass) {
        return holds.on(new Hold.Reach(account.name(), null, trafficClass)).isEmpty() && isBreakerClosed(account);
    }

    public boolean canTake(Account account, String tenant, TrafficClass trafficClass) {
        return !isHeld(account, tenant, trafficClass, false)
                && isBreakerClosed(account)
                && !capacities.of(account, trafficClass).isClosedTo(trafficClass);
    }

    /** For an account that cannot take this work: true when one call should now try whether it has recovered. */
    public boolean takeTrial(Account account, String tenant, TrafficClass trafficClass) {
        List<Hold> held = holds.on(new Hold.Reach(account.name(), tenant, trafficClass));
        return !capacities.of(account, trafficClass).isClosedTo(trafficClass)
                && held.stream().allMatch(holds::isProbeDue)
                && (isBreakerClosed(account) || watch(account).breaker().takeTrial())
                && held.stream().allMatch(holds::takeProbe);
    }

    /** A trial passes an incident's hold, never an operator's. */
    public boolean isHeld(Account account, String tenant, TrafficClass trafficClass, boolean trial) {
        return holds.on(new Hold.Reach(account.name(), tenant, trafficClass)).stream()
                .anyMatch(hold -> !(trial && hold.isIncident()));
    }

    public void beforeCall(Account account) {
        watch(account).firstCall().awaitUnlessFirst();
    }

    /** For a trial call that is lost if the provider fails without saying whether it has sent it. */
    public boolean takeTrialAtRisk(Account account) {
        return watch(account).breaker().takeTrialAtRisk();
    }

    public void observe(Account account, String tenant, TrafficClass trafficClass, boolean trial, CallOutcome outcome) {
        try {
            var work = new Hold.Reach(account.name(), tenant, trafficClass);
            outcome.failedAs(Failure.ACCOUNT_INCIDENT::equals)
                    .ifPresent(incident -> pause(account, reachOf(account, trafficClass), reasonOf(incident), false));
            outcome.failedAs(failure -> failure == Failure.THROTTLED || failure == Failure.UNAVAILABLE)
                    .ifPresent(failed -> pauseIfAsked(account, trafficClass, failed));
            boolean works = outcome instanceof CallOutcome.Accepted
                    || (outcome instanceof CallOutcome.Refused refused
                            && refused.refusal().isAboutRecipient());
            if (works) {
                holds.endIncidents(
                        hold -> (trial || hold.isOnlyShown()) && hold.reach().covers(work) && !hold.endsByReceipt());
            }
            watch(account).breaker().observe(outcome);
            capacities.of(account, trafficClass).observe(outcome);
        } finally {
            watch(account).firstCall().end();
        }
    }

    /**
     * Only a transactional call pauses transactional work. A campaign's bad sender, or its one bad row, must not stop
     * login codes, and where the account is really at fault the next of those finds out for the price of one call.
     */
    private static Hold.Reach reachOf(Account account, TrafficClass trafficClass) {
        return new Hold.Reach(account.name(), null, trafficClass == TrafficClass.TRANSACTIONAL ? null : trafficClass);
    }

    /** The cause of a run may be one tenant's sender or text, so where there are several only that tenant's work pauses. */
    public void pauseForRun(Account account, Hold.Reach work, String code, boolean endsByReceipt) {
        boolean shared = account.senders().size() > 1
                || account.serves().tenantsAmong(catalog.tenants().keySet()).size() > 1;
        Hold.Reach reach = shared ? work : reachOf(account, requireNonNull(work.trafficClass()));
        pause(account, reach, reasonOfRun(code), endsByReceipt);
    }

    /** The pause that a run with this code has put on this work. */
    public Optional<Hold> pauseOfRun(Hold.Reach work, String code) {
        return holds.on(work).stream()
                .filter(hold -> hold.reason().equals(reasonOfRun(code)))
                .findFirst();
    }

    /** The same for any code. Its cause may be in the list, so its probes should try other recipients than the next. */
    public Optional<Hold> pauseOfRun(Hold.Reach work) {
        return holds.on(work).stream()
                .filter(hold -> hold.reason().startsWith(REFUSED_IN_A_ROW))
                .findFirst();
    }

    private static String reasonOfRun(String code) {
        return REFUSED_IN_A_ROW + " (" + code + ")";
    }

    public boolean awaitsReceipt(Hold.Reach work) {
        return holds.on(work).stream().anyMatch(Hold::endsByReceipt);
    }

    public boolean hasIncident(Hold.Reach work) {
        return holds.on(work).stream().anyMatch(Hold::isIncident);
    }

    /** A call which began at this time has reached its recipient, as far as receipts will ever tell. */
    public void observeArrival(Hold.Reach work, Instant calledAt) {
        holds.endIncidents(hold -> hold.endsByReceipt() && hold.reach().covers(work) && calledAt.isAfter(hold.since()));
    }

    /** What one refusal says by itself. Some providers take every message, and only then say that the credit is gone. */
    public void observeRefusal(Account account, Hold.Reach work, Refusal refusal, String code, boolean inReceipt) {
        switch (refusal) {
            case ACCOUNT_FAULT ->
                pause(
                        account,
                        reachOf(account, requireNonNull(work.trafficClass())),
                        reasonOf(Failure.ACCOUNT_INCIDENT.outcome(code)),
                        inReceipt);
            case OVER_LIMIT -> capacities.of(account.limits()).observe(Failure.THROTTLED.outcome(code));
            case NO_ROUTE, SENDER_FAULT ->
                alerts.raise(
                        Alert.Kind.NO_ROUTE,
                        account.name(),
                        "A sender is refused, or cannot reach a country, network or platform (" + code + ")");
            default -> {}
        }
    }

    private void pause(Account account, Hold.Reach reach, String reason, boolean endsByReceipt) {
        holds.reportIncident(reach, reason, endsByReceipt);
        alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Paused until a probe succeeds: " + reason);
    }

    /** Transactional work is never paused on one reply's word: each call waits only as long as it is told to. */
    private void pauseIfAsked(Account account, TrafficClass trafficClass, CallOutcome.Failed failed) {
        if (failed.retryAfter().compareTo(LONG_WAIT) > 0) {
            Duration wait = Collections.min(List.of(failed.retryAfter(), LONGEST_WAIT));
            String reason = reasonOf(failed) + ", and asked to wait " + Spans.inWords(wait)
                    + (trafficClass == TrafficClass.TRANSACTIONAL ? "; each new message is still tried" : "");
            holds.reportWait(new Hold.Reach(account.name(), null, trafficClass), reason, wait);
            alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Its " + trafficClass + " work waits: " + reason);
        }
    }

    private static String reasonOf(CallOutcome.Failed failed) {
        return Names.of(failed.failure()) + " (" + failed.code() + ")";
    }

    private Watch watch(Account account) {
        return watches.computeIfAbsent(
                account.name(), name -> new Watch(new Breaker(name, clock, alerts), new FirstCall()));
    }
}
