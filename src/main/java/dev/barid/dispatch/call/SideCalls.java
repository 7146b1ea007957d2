package dev.barid.dispatch.call;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Roles;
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

/** Calls that send nothing, such as look-ups. They draw on the budget like any other, and never as urgent work. */
@Component
public class SideCalls {
    public interface Question<T> {
        T ask(Departure departure) throws CallFailed;
    }

    private final Capacities capacities;
    private final AccountHealth health;
    private final Roles roles;

    SideCalls(Capacities capacities, AccountHealth health, Roles roles) {
        this.roles = roles;
        this.capacities = capacities;
        this.health = health;
    }

    /** A pause of a tenant or a class stops its sending, not the questions about what was sent. */
    public boolean areOpen(Account account, TrafficClass about) {
        return roles.sends(about)
                && health.isWorking(account)
                && !capacities.of(account, about).isClosedTo(classFor(about));
    }

    /** Empty if there was no capacity, or no answer. */
    public <T> Optional<T> ask(Account account, TrafficClass about, Question<T> question) {
        Capacity capacity = capacities.of(account, about);
        List<Permit> permits = capacity.acquire(classFor(about), 1, Release.PATIENCE);
        if (permits.isEmpty()) {
            return Optional.empty();
        }
        try {
            T answer = question.ask(() -> capacity.awaitTurn(permits.get(0), account.timeout()));
            capacity.observe(new CallOutcome.Accepted(null));
            return Optional.of(answer);
        } catch (CallFailed e) {
            capacity.observe(e.outcome());
            return Optional.empty();
        } finally {
            capacity.finish(permits);
        }
    }

    private static TrafficClass classFor(TrafficClass about) {
        return about == TrafficClass.TRANSACTIONAL ? TrafficClass.NORMAL : about;
    }
}
