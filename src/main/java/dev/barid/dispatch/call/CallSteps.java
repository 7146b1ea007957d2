package dev.barid.dispatch.call;

import dev.barid.dispatch.Result;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import java.time.Clock;
import java.time.Instant;
import org.apache.camel.Body;
import org.apache.camel.Variable;
import org.springframework.stereotype.Component;

/** The steps of an account's route: one call, what it says about the account, and its result. */
@Component
public class CallSteps {
    private static final CallOutcome CRASHED = Failure.NO_ANSWER.outcome("internal_error");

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

    public CallOutcome call(Call call) {
        health.beforeCall(call.account());
        try {
            return isHeld(call)
                    ? Departure.WITHHELD
                    : call.job()
                            .call(() -> capacities
                                            .of(call.account(), call.trafficClass())
                                            .awaitTurn(call.permit())
                                    && !isHeld(call));
        } catch (RuntimeException e) {
            trouble.report("The adapter of " + call.accountName(), e);
            return CRASHED;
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
            if (!outcome.equals(Departure.WITHHELD)) {
                meters.count(
                        new Series(
                                Measure.CALLS,
                                call.accountName(),
                                call.release().lane().toString(),
                                outcome.inAWord()),
                        1);
            }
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
