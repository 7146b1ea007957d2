package dev.barid.dispatch.health;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.platform.Names;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Failure;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Whether an account can take some work now, and what each call's outcome says about that. */
@Component
public class AccountHealth {
    private record Watch(Breaker breaker, FirstCall firstCall) {}

    private final Map<String, Watch> watches = new HashMap<>();
    private final Holds holds;
    private final Capacities capacities;
    private final Alerts alerts;

    AccountHealth(Accounts accounts, Holds holds, Capacities capacities, Alerts alerts, Clock clock) {
        this.holds = holds;
        this.capacities = capacities;
        this.alerts = alerts;
        accounts.all()
                .forEach(account -> watches.put(
                        account.name(), new Watch(new Breaker(account.name(), clock, alerts), new FirstCall())));
    }

    public CircuitBreaker circuitOf(Account account) {
        return watch(account).breaker().circuit();
    }

    public boolean isBreakerClosed(Account account) {
        return watch(account).breaker().isClosed();
    }

    public boolean canTake(Account account, String tenant, TrafficClass trafficClass) {
        return !isHeld(account, tenant, trafficClass, false)
                && isBreakerClosed(account)
                && !capacities.of(account).isClosedTo(trafficClass);
    }

    /** For an account that cannot take this work: true when one call should now try whether it has recovered. */
    public boolean takeTrial(Account account, String tenant, TrafficClass trafficClass) {
        List<Hold> held = holds.on(new Hold.Reach(account.name(), tenant, trafficClass));
        return !capacities.of(account).isClosedTo(trafficClass)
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
            outcome.failedAs(Failure::isIncident).ifPresent(incident -> {
                // A campaign's bad sender must not stop the login codes that go out from another.
                boolean oneOfSeveralSenders = incident.failure() == Failure.SENDER_INCIDENT
                        && account.senders().size() > 1;
                pause(account, oneOfSeveralSenders ? work : Hold.Reach.account(account.name()), incident);
            });
            if (trial && !(outcome instanceof CallOutcome.Failed)) {
                holds.endIncidentsOn(work);
            }
            if (outcome instanceof CallOutcome.Refused refused) {
                observeRefusal(account, refused);
            }
            capacities.of(account).observe(outcome);
        } finally {
            watch(account).firstCall().end();
        }
    }

    /** Also for refusals in receipts: some providers take every message, and only then say that the credit is gone. */
    public void observeRefusal(Account account, CallOutcome.Refused refused) {
        switch (refused.refusal()) {
            case ACCOUNT_FAULT ->
                pause(account, Hold.Reach.account(account.name()), Failure.ACCOUNT_INCIDENT.outcome(refused.code()));
            case OVER_LIMIT -> capacities.of(account).observe(Failure.THROTTLED.outcome(refused.code()));
            case NO_ROUTE ->
                alerts.raise(
                        Alert.Kind.NO_ROUTE,
                        account.name(),
                        "A sender cannot reach a country or network (" + refused.code() + ")");
            case INVALID_ADDRESS, OPTED_OUT, REJECTED, UNREACHABLE, EXPIRED_AT_PROVIDER -> {}
        }
    }

    private void pause(Account account, Hold.Reach reach, CallOutcome.Failed incident) {
        String reason = Names.of(incident.failure()) + " (" + incident.code() + ")";
        holds.reportIncident(reach, reason);
        alerts.raise(Alert.Kind.ACCOUNT_PAUSED, account.name(), "Paused until a probe succeeds: " + reason);
    }

    private Watch watch(Account account) {
        return requireNonNull(watches.get(account.name()));
    }
}
