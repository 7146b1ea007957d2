package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Calls that send nothing, such as look-ups. They draw on the budget like any other, and never as urgent work. */
@Component
public class AuxiliaryCalls {
    public interface Question<T> {
        T ask(CallGate gate) throws CallFailedException;
    }

    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final NodeRoles roles;

    AuxiliaryCalls(RateLimiters rateLimiters, AccountHealth health, NodeRoles roles) {
        this.roles = roles;
        this.rateLimiters = rateLimiters;
        this.health = health;
    }

    /** A pause of a tenant or a class stops its sending, not the questions about what was sent. */
    public boolean areAllowed(Account account, TrafficClass about) {
        return roles.sends(about)
                && health.isWorking(account)
                && !rateLimiters.of(account, about).isClosedTo(classFor(about));
    }

    /** Empty if there was no capacity, or no answer. */
    public <T> Optional<T> call(Account account, TrafficClass about, Question<T> question) {
        RateLimiter rateLimiter = rateLimiters.of(account, about);
        List<Permit> permits = rateLimiter.acquire(classFor(about), 1, RateLimiter.PERMIT_TIMEOUT);
        if (permits.isEmpty()) {
            return Optional.empty();
        }
        try {
            T answer = question.ask(() -> rateLimiter.take(permits.get(0), account.timeout()));
            rateLimiter.observe(new CallOutcome.Accepted(null));
            return Optional.of(answer);
        } catch (CallFailedException e) {
            rateLimiter.observe(e.outcome());
            return Optional.empty();
        } finally {
            rateLimiter.finish(permits);
        }
    }

    private static TrafficClass classFor(TrafficClass about) {
        return about == TrafficClass.TRANSACTIONAL ? TrafficClass.NORMAL : about;
    }
}
