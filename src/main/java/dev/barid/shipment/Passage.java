package dev.barid.shipment;

import static java.util.Objects.requireNonNull;

import dev.barid.dispatch.AccountOrder;
import dev.barid.dispatch.retry.Backoff;
import dev.barid.dispatch.retry.RetryPolicy;
import dev.barid.dispatch.retry.Tries;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.tracking.Finding;
import dev.barid.provider.tracking.Flaw;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A parcel's way through one call: what each answer does to it. */
public record Passage(Parcel parcel, Instant now) {

    public void enter(UUID batch) {
        parcel.effort = effort().in(batch);
        parcel.plan(now);
    }

    public boolean isIn(UUID batch) {
        return parcel.effort != null && batch.equals(parcel.effort.batch());
    }

    /** Whether it has failed so often that it may itself be what breaks its batches. */
    public boolean isSuspect() {
        return effort().tries().faults() >= Math.min(3, parcel.terms.maxAttempts() / 2);
    }

    /** Its batch was refused for some record's sake. It goes again, with fewer others. */
    public void regroup(UUID cohort) {
        leave(cohort);
        parcel.plan(now);
    }

    /**
     * @param trial the call went to an account that was paused or failing
     * @param cohort those that it is to travel with, if it goes again
     */
    public void end(Finding finding, boolean trial, @Nullable UUID cohort) {
        if (finding instanceof Finding.Failed failed && failed.failure().equals(Departure.WITHHELD)) {
            parcel.effort = effort().in(null);
        } else {
            leave(cohort);
            apply(finding, trial);
        }
        parcel.plan(now);
    }

    private void leave(@Nullable UUID cohort) {
        parcel.callsMade += effort().errand() == Errand.REGISTER ? 1 : 0;
        parcel.effort = effort().in(null).among(cohort).with(effort().tries().plusCalls(1));
    }

    private void apply(Finding finding, boolean trial) {
        if (finding instanceof Finding.Done done) {
            done(done);
        } else if (effort().errand().isRegistering() && isConfirmed()) {
            // A push overtook the reply, and says more than it does.
            parcel.effort = null;
        } else if (finding instanceof Finding.Failed failed) {
            failed(failed.failure(), trial);
        } else if (finding instanceof Finding.Refused refused
                && refused.flaw() == Flaw.CARRIER_NOT_DETECTED
                && parcel.askedCarrier == null
                && parcel.spareCarrier != null) {
            parcel.askedCarrier = parcel.spareCarrier;
        } else if (finding instanceof Finding.Refused refused
                && refused.flaw() == Flaw.DETAILS_REQUIRED
                && effort().errand() == Errand.REGISTER
                && parcel.sparePostalCode().isPresent()) {
            parcel.presence = Presence.ABSENT;
            parcel.redirect(parcel.sparePostalCode().get());
        } else if (finding instanceof Finding.Refused refused) {
            giveUp(Registration.NEEDS_CORRECTION, RegistrationReason.of(refused.flaw()), refused.code());
        } else {
            notRegistered();
        }
    }

    private void done(Finding.Done done) {
        Errand errand = effort().errand();
        parcel.effort = null;
        boolean heardBefore = parcel.whereabouts != null;
        hearing().confirm(done.carrier(), done.providerId());
        switch (errand) {
            case REGISTER, SETTLE -> {}
            case DELETE -> absent();
            case STOP -> stopped(RegistrationReason.STOPPED, null);
            case RESTART -> {
                parcel.presence = Presence.TRACKED;
                parcel.restartWanted = false;
                parcel.restartedAt = now;
                parcel.explain(null, null);
                hearing().heard();
            }
            case REFRESH -> {
                parcel.syncedAt = now;
                hearing().watch();
            }
        }
        if (done.snapshot() != null) {
            hearing().learn(done.snapshot());
            // The provider had the number from an earlier parcel, and may have stopped tracking it with that one.
            parcel.restartWanted |=
                    !heardBefore && parcel.whereabouts != null && new NumberReuse(parcel, now).awaitsFirstScan();
        } else if ((errand == Errand.REGISTER || errand == Errand.RESTART) && done.alreadySo() && !heardBefore) {
            // Its pushes went out long ago, and no other comes until it moves.
            parcel.refreshAt = now;
        }
        if (done.stopped()) {
            hearing().stopped();
        }
    }

    private void notRegistered() {
        Errand errand = effort().errand();
        if (errand == Errand.REFRESH && parcel.lostBefore) {
            // Registering it once more would go round in circles, and might be charged each time.
            stopped(RegistrationReason.UNKNOWN_TO_PROVIDER, null);
            return;
        }
        parcel.lostBefore |= errand == Errand.REFRESH;
        absent();
    }

    private void absent() {
        parcel.presence = Presence.ABSENT;
        parcel.restartWanted = false;
        parcel.providerId = null;
        parcel.explain(null, null);
    }

    private void failed(CallOutcome.Failed failed, boolean trial) {
        Effort effort = effort();
        Tries tries = effort.tries().after(failed, trial, now);
        if (effort.errand() == Errand.REGISTER && failed.failure().mayHaveBeenSent()) {
            parcel.presence = Presence.MAYBE;
        }
        String account = parcel.key.account();
        RetryPolicy.Next next = new RetryPolicy(Backoff.of(parcel.trafficClass), parcel.terms.maxAttempts(), true)
                .after(
                        failed.failure(),
                        tries,
                        new RetryPolicy.Choices(account, trial, true, null, AccountOrder.only(account)),
                        now,
                        now.plus(parcel.terms.maxAge()),
                        ThreadLocalRandom.current());
        if (!(next instanceof RetryPolicy.Retry retry)) {
            giveUp(Registration.DEAD_LETTER, RegistrationReason.ATTEMPTS_EXHAUSTED, failed.code());
            return;
        }
        parcel.effort = effort.with(tries).dueAt(retry.at());
        if (effort.errand().isRegistering()) {
            parcel.explain(RegistrationReason.of(failed.failure()), failed.code());
        } else if (effort.errand() == Errand.REFRESH) {
            parcel.refreshAt = retry.at();
        }
    }

    /** Only a registration waits for a person. */
    private void giveUp(Registration parked, RegistrationReason reason, String code) {
        switch (effort().errand()) {
            case REGISTER, SETTLE -> {
                if (parked == Registration.NEEDS_CORRECTION) {
                    parcel.presence = Presence.ABSENT;
                }
                parcel.park(parked, reason, code);
            }
            // The provider stops by itself in time, and a restart does no harm if it has not.
            case STOP -> stopped(RegistrationReason.STOPPED, code);
            case DELETE -> stopped(RegistrationReason.RESTART_FAILED, code);
            case RESTART -> {
                parcel.restartWanted = false;
                if (reason == RegistrationReason.RESTART_USED && new NumberReuse(parcel, now).awaitsFirstScan()) {
                    // An earlier parcel has used the record's one restart.
                    parcel.presence = Presence.OBSOLETE;
                    parcel.explain(null, null);
                } else if (reason == RegistrationReason.RESTART_USED) {
                    stopped(reason, code);
                } else if (parcel.presence == Presence.STOPPED) {
                    stopped(RegistrationReason.RESTART_FAILED, code);
                }
            }
            case REFRESH -> hearing().watch();
        }
        parcel.effort = null;
    }

    private void stopped(RegistrationReason reason, @Nullable String code) {
        parcel.presence = Presence.STOPPED;
        parcel.explain(reason, code);
    }

    private boolean isConfirmed() {
        return parcel.presence == Presence.TRACKED || parcel.presence == Presence.STOPPED;
    }

    private Hearing hearing() {
        return new Hearing(parcel, now);
    }

    private Effort effort() {
        return requireNonNull(parcel.effort);
    }
}
