package dev.barid.dispatch.call;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.capacity.Capacity;
import dev.barid.dispatch.capacity.Permit;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.provider.Account;
import dev.barid.provider.CallFailed;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Calls that send nothing, such as look-ups. They draw on the budget like any other, in the lowest class. */
@Component
public class SideCalls {
    private static final TrafficClass CLASS = TrafficClass.BULK;

    public interface Question<T> {
        T ask(Departure departure) throws CallFailed;
    }

    private final Capacities capacities;
    private final AccountHealth health;

    SideCalls(Capacities capacities, AccountHealth health) {
        this.capacities = capacities;
        this.health = health;
    }

    public boolean areOpen(Account account) {
        return health.canTake(account, "", CLASS);
    }

    /** Empty if there was no capacity, or no answer. */
    public <T> Optional<T> ask(Account account, Question<T> question) {
        Capacity capacity = capacities.of(account);
        List<Permit> permits = capacity.acquire(CLASS, 1, Release.PATIENCE);
        if (permits.isEmpty()) {
            return Optional.empty();
        }
        try {
            T answer = question.ask(() -> capacity.awaitTurn(permits.get(0)));
            capacity.observe(new CallOutcome.Accepted(null));
            return Optional.of(answer);
        } catch (CallFailed e) {
            capacity.observe(e.outcome());
            return Optional.empty();
        } finally {
            capacity.free(CLASS, 1);
        }
    }
}
