package dev.barid.queue.call;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.Lane;
import dev.barid.queue.Workers;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Starts claimed calls behind their account's circuit breaker, and passes on how each has ended. */
@Component
public class ProviderCalls {
    private static final CallOutcome CRASHED = Failure.NO_ANSWER.outcome("internal_error");
    private static final CallOutcome CRASHED_BEFORE_SENDING = Failure.UNAVAILABLE.outcome("internal_error");

    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final CallsInFlight inFlight;
    private final ResultRecorder recorder;
    private final Executor workers;
    private final ThrottledLog failureLog;
    private final Clock clock;

    ProviderCalls(
            RateLimiters rateLimiters,
            AccountHealth health,
            CallsInFlight inFlight,
            ResultRecorder recorder,
            Workers workers,
            ThrottledLog failureLog,
            Clock clock) {
        this.rateLimiters = rateLimiters;
        this.health = health;
        this.inFlight = inFlight;
        this.recorder = recorder;
        this.workers = workers.executor();
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public boolean hasMemoryFor(Lane lane, Account account) {
        return inFlight.hasMemoryFor(lane, account);
    }

    /** Never blocks or throws. Each job gets a result, as only its commit frees the job's call slot. */
    public void start(ClaimedCalls claim, List<Permit> permits) {
        inFlight.add(claim);
        RateLimiter limiter = rateLimiters.of(claim.account(), claim.trafficClass());
        for (int index = 0; index < permits.size(); index++) {
            start(new ProviderCall(claim, claim.jobs().get(index), permits.get(index)), limiter);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The last stage handles every way in which a call can end.
    private void start(ProviderCall call, RateLimiter limiter) {
        Account account = call.claim.account();
        if (isPaused(call) || !health.admitCall(account)) {
            recorder.submit(call, limiter, CallGate.WITHHELD, clock.instant());
            return;
        }
        CallGate gate = () -> limiter.take(call.permit, account.timeout()).thenApply(granted -> {
            boolean leaves = granted && !isPaused(call);
            call.leftAt = leaves ? clock.instant() : null;
            return leaves;
        });
        try {
            call.job.call(gate, workers).whenComplete((outcome, crash) -> end(call, limiter, outcome, crash));
        } catch (RuntimeException | Error crash) {
            end(call, limiter, null, crash);
        }
    }

    private boolean isPaused(ProviderCall call) {
        ClaimedCalls claim = call.claim;
        return health.isPaused(claim.account(), call.job.tenant(), claim.trafficClass(), claim.probe());
    }

    /** It may run on an event loop, so an outcome that can begin or end a pause, which is a write, goes to a worker. */
    private void end(ProviderCall call, RateLimiter limiter, @Nullable CallOutcome given, @Nullable Throwable crash) {
        if (crash != null) {
            call.report(failureLog, "The adapter of " + call.claim.account().name(), crash);
        }
        CallOutcome outcome = given != null ? given : call.leftAt == null ? CRASHED_BEFORE_SENDING : CRASHED;
        Instant endedAt = clock.instant();
        if (health.changesNothing(outcome)) {
            observeAndRecord(call, limiter, outcome, endedAt);
        } else {
            workers.execute(() -> observeAndRecord(call, limiter, outcome, endedAt));
        }
    }

    private void observeAndRecord(ProviderCall call, RateLimiter limiter, CallOutcome outcome, Instant endedAt) {
        ClaimedCalls claim = call.claim;
        try {
            health.observe(claim.account(), call.job.tenant(), claim.trafficClass(), claim.probe(), outcome);
        } catch (RuntimeException e) {
            call.report(failureLog, "Noting how a call has ended", e);
        } finally {
            recorder.submit(call, limiter, outcome, endedAt);
        }
    }
}
