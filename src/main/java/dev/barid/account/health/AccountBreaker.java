package dev.barid.account.health;

import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One account's circuit breaker on this node, and the pace of its probes while it is not closed. */
final class AccountBreaker {
    private static final Duration OPEN_FOR = Duration.ofSeconds(5);
    private static final Duration BETWEEN_TRIALS = Duration.ofMillis(500);

    private static final Duration LONGEST_BETWEEN_TRIALS_AT_RISK = Duration.ofMinutes(5);

    private final CircuitBreaker circuit;
    private final Clock clock;
    private Instant nextTrial = Instant.MIN;
    private Instant nextTrialAtRisk = Instant.MIN;
    private Instant downSince = Instant.EPOCH;
    private volatile boolean lastWasInDoubt;
    private volatile @Nullable String lastFaultCode;

    AccountBreaker(String account, Clock clock, Alerts alerts) {
        this.clock = clock;
        this.circuit = CircuitBreaker.of(
                account,
                CircuitBreakerConfig.custom()
                        .clock(clock)
                        .slidingWindowSize(20)
                        .minimumNumberOfCalls(20)
                        .failureRateThreshold(75)
                        .waitDurationInOpenState(OPEN_FOR)
                        .permittedNumberOfCallsInHalfOpenState(2)
                        .build());
        circuit.getEventPublisher().onStateTransition(event -> {
            if (event.getStateTransition().getToState() == CircuitBreaker.State.OPEN) {
                opened(event.getStateTransition().getFromState() == CircuitBreaker.State.CLOSED);
                alerts.raise(
                        Alert.Kind.BREAKER_OPEN,
                        account,
                        "Most calls fail; work waits or fails over until a trial call succeeds");
            }
        });
    }

    CircuitBreaker circuit() {
        return circuit;
    }

    Optional<String> lastFaultCode() {
        return Optional.ofNullable(lastFaultCode);
    }

    boolean isClosed() {
        return circuit.getState() == CircuitBreaker.State.CLOSED;
    }

    synchronized boolean isTrialDue() {
        return clock.instant().isAfter(nextTrial);
    }

    synchronized boolean takeTrial() {
        Instant now = clock.instant();
        boolean due = now.isAfter(nextTrial);
        if (due) {
            nextTrial = now.plus(BETWEEN_TRIALS);
        }
        return due;
    }

    /** While calls end in doubt, each such probe costs a message. They grow rarer as the outage grows older. */
    synchronized boolean takeTrialAtRisk() {
        Instant now = clock.instant();
        if (isClosed() || !lastWasInDoubt) {
            return true;
        }
        boolean due = now.isAfter(nextTrialAtRisk);
        if (due) {
            Duration wait = Duration.between(downSince, now).dividedBy(2).plus(OPEN_FOR);
            nextTrialAtRisk = now.plus(Collections.min(List.of(wait, LONGEST_BETWEEN_TRIALS_AT_RISK)));
        }
        return due;
    }

    /** For a call that the circuit has admitted. One that never left says nothing of the account. */
    void observe(CallOutcome outcome) {
        if (outcome.equals(CallGate.WITHHELD)) {
            circuit.releasePermission();
            return;
        }
        lastWasInDoubt = outcome.failedAs(Failure::mayHaveBeenSent).isPresent();
        Optional<CallOutcome.Failed> failed = outcome.failedAs(Failure::isProviderFault);
        failed.ifPresent(fault -> lastFaultCode = fault.code());
        failed.ifPresentOrElse(
                fault -> circuit.onError(0, TimeUnit.NANOSECONDS, new CallFailedException(fault)),
                () -> circuit.onSuccess(0, TimeUnit.NANOSECONDS));
    }

    private synchronized void opened(boolean wasClosed) {
        if (wasClosed) {
            downSince = clock.instant();
            nextTrialAtRisk = downSince;
        }
        nextTrial = clock.instant().plus(OPEN_FOR);
    }
}
