package dev.barid.queue.call;

import static java.util.Objects.requireNonNullElse;

import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.CallWithheld;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.CallResult;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Body;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The steps of an account's route: one call, what it says about the account, and its result. */
@Component
public class CallSteps {
    private static final CallOutcome CRASHED = Failure.NO_ANSWER.outcome("internal_error");
    private static final CallOutcome CRASHED_BEFORE_SENDING = Failure.UNAVAILABLE.outcome("internal_error");

    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final ResultRecorder recorder;
    private final ClusterMetrics clusterMetrics;
    private final ThrottledLog failureLog;
    private final Clock clock;

    CallSteps(
            RateLimiters rateLimiters,
            AccountHealth health,
            ResultRecorder recorder,
            ClusterMetrics clusterMetrics,
            ThrottledLog failureLog,
            Clock clock) {
        this.clusterMetrics = clusterMetrics;
        this.rateLimiters = rateLimiters;
        this.health = health;
        this.recorder = recorder;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** @throws CallWithheld if the request was held back, which says nothing of the account */
    public CallOutcome call(ProviderCall call) {
        health.beforeCall(call.account());
        CallOutcome outcome = isHeld(call) ? CallGate.WITHHELD : attempt(call);
        if (outcome.equals(CallGate.WITHHELD)) {
            throw new CallWithheld();
        }
        return outcome;
    }

    private CallOutcome attempt(ProviderCall call) {
        var leftAt = new AtomicReference<@Nullable Instant>();
        CallOutcome outcome;
        try {
            outcome = call.job()
                    .call(() -> rateLimiters
                            .of(call.account(), call.trafficClass())
                            .take(call.permit(), call.account().timeout())
                            .thenApply(granted -> {
                                boolean cleared = granted && !isHeld(call);
                                if (cleared) {
                                    leftAt.set(clock.instant());
                                }
                                return cleared;
                            }));
        } catch (RuntimeException | Error e) {
            call.report(failureLog, "The adapter of " + call.accountName(), e);
            return leftAt.get() == null ? CRASHED_BEFORE_SENDING : CRASHED;
        }
        count(call, outcome, requireNonNullElse(leftAt.get(), call.claimedAt()));
        return outcome;
    }

    private void count(ProviderCall call, CallOutcome outcome, Instant leftAt) {
        String lane = call.release().lane().toString();
        if (!outcome.equals(CallGate.WITHHELD)) {
            clusterMetrics.count(new Series(Metric.CALLS, call.accountName(), lane, outcome.label()), 1);
        }
        if (!(outcome instanceof CallOutcome.Failed)) {
            clusterMetrics.count(
                    new Series(Metric.HANDED_OVER, call.accountName(), lane, ""),
                    call.job().items());
            call.job()
                    .requestedAt()
                    .ifPresent(at -> clusterMetrics.time(
                            Metric.HAND_OVER_TIME, call.accountName(), lane, Duration.between(at, leftAt)));
        }
    }

    private boolean isHeld(ProviderCall call) {
        return health.isPaused(
                call.account(),
                call.job().tenant(),
                call.trafficClass(),
                call.release().trial());
    }

    public CallOutcome withhold() {
        return CallGate.WITHHELD;
    }

    /** @param body the outcome, unless the call ended in an error so grave that nothing is known of it */
    public void record(@Variable("call") ProviderCall call, @Body Object body) {
        CallOutcome outcome = body instanceof CallOutcome made ? made : CRASHED;
        Instant endedAt = clock.instant();
        try {
            health.observe(
                    call.account(),
                    call.job().tenant(),
                    call.trafficClass(),
                    call.release().trial(),
                    outcome);
        } finally {
            recorder.submit(
                    call,
                    new CallResult(
                            call.release(), call.job().attempt(), call.job(), call.claimedAt(), endedAt, outcome));
        }
    }
}
