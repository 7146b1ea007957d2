package dev.barid.dispatch.health;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.platform.Names;
import dev.barid.platform.Spans;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.provider.Account;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Failure;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Whether an account can take some work now, and what each call's outcome says about that. */
@Component
public class AccountHealth {
    /** A provider that asks for a longer wait than this has stopped taking work, and is not merely busy. */
    private static final Duration LONG_WAIT = Duration.ofMinutes(2);

    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private record Watch(Breaker breaker, FirstCall firstCall) {}

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final Holds holds;
    private final Capacities capacities;
    private final Alerts alerts;
    private final Clock clock;

    AccountHealth(Holds holds, Capacities capacities, Alerts alerts, Clock clock) {
        this.holds = holds;
        this.capacities = capacities;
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

    public boolean isWorking(Account account) {
        return holds.on(Hold.Reach.account(account.name())).isEmpty() && isBreakerClosed(account);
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

    public void observe(Account account, String tenant, TrafficClass trafficClass, boolean trial, CallOutcome outcome) {
        try {
            var work = new Hold.Reach(account.name(), tenant, trafficClass);
            outcome.failedAs(Failure::isIncident)
                    .ifPresent(incident -> pause(account, reachOf(incident, account, work), incident, false));
            outcome.failedAs(failure -> failure == Failure.THROTTLED || failure == Failure.UNAVAILABLE)
                    .ifPresent(failed -> pauseIfAsked(account, trafficClass, failed));
            if (trial && !(outcome instanceof CallOutcome.Failed)) {
                holds.endIncidents(hold -> hold.reach().covers(work) && !hold.endsByReceipt());
            }
            if (outcome instanceof CallOutcome.Refused refused) {
                observeRefusal(account, refused);
            }
            capacities.of(account, trafficClass).observe(outcome);
        } finally {
            watch(account).firstCall().end();
        }
    }

    /**
     * Only a transactional call pauses transactional work. A campaign's bad sender, or its one bad row, must not stop
     * login codes, and where the account is really at fault the next of those finds out for the price of one call.
     */
    private static Hold.Reach reachOf(CallOutcome.Failed incident, Account account, Hold.Reach work) {
        if (incident.failure() == Failure.SENDER_INCIDENT && account.senders().size() > 1) {
            return work;
        }
        return new Hold.Reach(
                account.name(), null, work.trafficClass() == TrafficClass.TRANSACTIONAL ? null : work.trafficClass());
    }

    /** A receipt says that a call which began at this time reached its recipient. */
    public void observeArrival(String account, Instant calledAt) {
        holds.endIncidents(hold ->
                hold.endsByReceipt() && account.equals(hold.reach().account()) && calledAt.isAfter(hold.since()));
    }

    /** Also for refusals in receipts: some providers take every message, and only then say that the credit is gone. */
    public void observeRefusal(Account account, CallOutcome.Refused refused) {
        switch (refused.refusal()) {
            case ACCOUNT_FAULT ->
                pause(
                        account,
                        Hold.Reach.account(account.name()),
                        Failure.ACCOUNT_INCIDENT.outcome(refused.code()),
                        true);
            case OVER_LIMIT -> capacities.of(account.limits()).observe(Failure.THROTTLED.outcome(refused.code()));
            case NO_ROUTE ->
                alerts.raise(
                        Alert.Kind.NO_ROUTE,
                        account.name(),
                        "A sender cannot reach a country, network or platform (" + refused.code() + ")");
            case INVALID_ADDRESS,
                    OPTED_OUT,
                    REJECTED,
                    UNREACHABLE,
                    SUSPECT_ADDRESS,
                    EXPIRED_AT_PROVIDER,
                    SENDER_OVER_LIMIT -> {}
        }
    }

    private void pause(Account account, Hold.Reach reach, CallOutcome.Failed incident, boolean endsByReceipt) {
        String reason = reasonOf(incident);
        holds.reportIncident(reach, reason, endsByReceipt);
        alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Paused until a probe succeeds: " + reason);
    }

    /** Transactional work is never paused on one reply's word: each call waits only as long as it is told to. */
    private void pauseIfAsked(Account account, TrafficClass trafficClass, CallOutcome.Failed failed) {
        if (trafficClass != TrafficClass.TRANSACTIONAL && failed.retryAfter().compareTo(LONG_WAIT) > 0) {
            Duration wait = Collections.min(List.of(failed.retryAfter(), LONGEST_WAIT));
            String reason = reasonOf(failed) + ", and asked to wait " + Spans.inWords(wait);
            holds.reportWait(new Hold.Reach(account.name(), null, trafficClass), reason, wait);
            alerts.raise(
                    Alert.Kind.ACCOUNT_PAUSED, account.name(), "Its " + trafficClass + " work is paused: " + reason);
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
