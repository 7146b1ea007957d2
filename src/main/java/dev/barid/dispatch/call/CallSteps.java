package dev.barid.dispatch.call;

import static java.util.Objects.requireNonNullElse;

import dev.barid.dispatch.Result;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.health.CallWithheld;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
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

    private final Capacities capacities;
    private final AccountHealth health;
    private final Recorder recorder;
    private final Meters meters;
    private final Trouble trouble;
    private final Clock clock;

    CallSteps(
            Capacities capacities,
            AccountHealth health,
            Recorder recorder,
            Meters meters,
            Trouble trouble,
            Clock clock) {
        this.meters = meters;
        this.capacities = capacities;
        this.health = health;
        this.recorder = recorder;
        this.trouble = trouble;
        this.clock = clock;
    }

    /** @throws CallWithheld if the request was held back, which says nothing of the account */
    public CallOutcome call(Call call) {
        health.beforeCall(call.account());
        CallOutcome outcome = isHeld(call) ? Departure.WITHHELD : attempt(call);
        if (outcome.equals(Departure.WITHHELD)) {
            throw new CallWithheld();
        }
        return outcome;
    }

    private CallOutcome attempt(Call call) {
        var leftAt = new AtomicReference<@Nullable Instant>();
        CallOutcome outcome;
        try {
            outcome = call.job().call(() -> {
                boolean cleared = capacities
                                .of(call.account(), call.trafficClass())
                                .awaitTurn(call.permit(), call.account().timeout())
                        && !isHeld(call);
                if (cleared) {
                    leftAt.set(clock.instant());
                }
                return cleared;
            });
        } catch (RuntimeException | Error e) {
            call.report(trouble, "The adapter of " + call.accountName(), e);
            return leftAt.get() == null ? CRASHED_BEFORE_SENDING : CRASHED;
        }
        count(call, outcome, requireNonNullElse(leftAt.get(), call.claimedAt()));
        return outcome;
    }

    private void count(Call call, CallOutcome outcome, Instant leftAt) {
        String lane = call.release().lane().toString();
        if (!outcome.equals(Departure.WITHHELD)) {
            meters.count(new Series(Measure.CALLS, call.accountName(), lane, outcome.inAWord()), 1);
        }
        if (!(outcome instanceof CallOutcome.Failed)) {
            meters.count(
                    new Series(Measure.HANDED_OVER, call.accountName(), lane, ""),
                    call.job().items());
            call.job()
                    .askedAt()
                    .ifPresent(at -> meters.time(
                            Measure.HAND_OVER_TIME, call.accountName(), lane, Duration.between(at, leftAt)));
        }
    }

    private boolean isHeld(Call call) {
        return health.isHeld(
                call.account(),
                call.job().tenant(),
                call.trafficClass(),
                call.release().trial());
    }

    public CallOutcome withhold() {
        return Departure.WITHHELD;
    }

    /** @param body the outcome, unless the call ended in an error so grave that nothing is known of it */
    public void record(@Variable("call") Call call, @Body Object body) {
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
                    new Result(call.release(), call.job().attempt(), call.job(), call.claimedAt(), endedAt, outcome));
        }
    }
}
