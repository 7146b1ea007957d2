package dev.barid.shipment.model;

import static java.util.Objects.requireNonNull;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.retry.AttemptCounts;
import dev.barid.queue.retry.Backoff;
import dev.barid.queue.retry.RetryPolicy;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A parcel's way through one call: what each answer does to it. */
public record CallTransitions(Parcel parcel, Instant now) {

    public void joinBatch(UUID batch) {
        parcel.pending = pending().withBatch(batch);
        parcel.plan(now);
    }

    public boolean isInBatch(UUID batch) {
        return parcel.pending != null && batch.equals(parcel.pending.batch());
    }

    /** Whether it has failed so often that it may itself be what breaks its batches. */
    public boolean isSuspect() {
        return pending().attempts().faults() >= Math.min(3, parcel.settings.maxAttempts() / 2);
    }

    /** Its batch was refused for some record's sake. It goes again, with fewer others. */
    public void retryInGroup(UUID bisectGroup) {
        leaveBatch(bisectGroup);
        parcel.plan(now);
    }

    /**
     * @param probe the call went to an account that was paused or failing
     * @param bisectGroup those that it is to travel with, if it goes again
     */
    public void finishCall(ItemResult itemResult, boolean probe, @Nullable UUID bisectGroup) {
        if (itemResult instanceof ItemResult.Failed failed && failed.failure().equals(CallGate.WITHHELD)) {
            parcel.pending = pending().withBatch(null);
        } else {
            leaveBatch(bisectGroup);
            apply(itemResult, probe);
        }
        parcel.plan(now);
    }

    private void leaveBatch(@Nullable UUID bisectGroup) {
        parcel.callsMade += pending().operation() == ParcelOperation.REGISTER ? 1 : 0;
        parcel.pending = pending()
                .withBatch(null)
                .withBisectGroup(bisectGroup)
                .withAttempts(pending().attempts().plusCalls(1));
    }

    private void apply(ItemResult itemResult, boolean probe) {
        if (itemResult instanceof ItemResult.Done done) {
            applySuccess(done);
        } else if (pending().operation().isRegistering() && isConfirmed()) {
            // A push overtook the reply, and says more than it does.
            parcel.pending = null;
        } else if (itemResult instanceof ItemResult.Failed failed) {
            applyFailure(failed.failure(), probe);
        } else if (itemResult instanceof ItemResult.Refused refused
                && refused.rejection() == ItemRejection.CARRIER_NOT_DETECTED
                && parcel.requestedCarrier == null
                && parcel.fallbackCarrier != null) {
            parcel.requestedCarrier = parcel.fallbackCarrier;
        } else if (itemResult instanceof ItemResult.Refused refused
                && refused.rejection() == ItemRejection.DETAILS_REQUIRED
                && pending().operation() == ParcelOperation.REGISTER
                && parcel.fallbackPostalCode().isPresent()) {
            parcel.providerState = ProviderState.ABSENT;
            parcel.changeDestination(parcel.fallbackPostalCode().get());
        } else if (itemResult instanceof ItemResult.Refused refused) {
            giveUp(Registration.NEEDS_CORRECTION, RegistrationReason.of(refused.rejection()), refused.code());
        } else {
            applyNotRegistered();
        }
    }

    private void applySuccess(ItemResult.Done done) {
        ParcelOperation operation = pending().operation();
        parcel.pending = null;
        boolean heardBefore = parcel.tracking != null;
        updates().confirmRegistered(done.carrier(), done.providerId());
        switch (operation) {
            case REGISTER, SETTLE -> {}
            case DELETE -> markAbsent();
            case STOP -> markStopped(RegistrationReason.STOPPED, null);
            case RESTART -> {
                parcel.providerState = ProviderState.TRACKED;
                parcel.restartWanted = false;
                parcel.restartedAt = now;
                parcel.setReason(null, null);
                updates().markUpdated();
            }
            case REFRESH -> {
                parcel.syncedAt = now;
                updates().scheduleLookUp();
            }
        }
        if (done.snapshot() != null) {
            updates().applySnapshot(done.snapshot());
            // The provider had the number from an earlier parcel, and may have stopped tracking it with that one.
            parcel.restartWanted |=
                    !heardBefore && parcel.tracking != null && new NumberReuse(parcel, now).awaitsFirstScan();
        } else if ((operation == ParcelOperation.REGISTER || operation == ParcelOperation.RESTART)
                && done.unchanged()
                && !heardBefore) {
            // Its pushes went out long ago, and no other comes until it moves.
            parcel.refreshAt = now;
        }
        if (done.stopped()) {
            updates().markStoppedByProvider();
        }
    }

    private void applyNotRegistered() {
        ParcelOperation operation = pending().operation();
        if (operation == ParcelOperation.REFRESH && parcel.lostBefore) {
            // Registering it once more would go round in circles, and might be charged each time.
            markStopped(RegistrationReason.UNKNOWN_TO_PROVIDER, null);
            return;
        }
        parcel.lostBefore |= operation == ParcelOperation.REFRESH;
        markAbsent();
    }

    private void markAbsent() {
        parcel.providerState = ProviderState.ABSENT;
        parcel.restartWanted = false;
        parcel.providerId = null;
        parcel.setReason(null, null);
    }

    private void applyFailure(CallOutcome.Failed failed, boolean probe) {
        PendingOperation pending = pending();
        AttemptCounts attempts = pending.attempts().after(failed, probe, now);
        if (pending.operation() == ParcelOperation.REGISTER && failed.failure().mayHaveBeenSent()) {
            parcel.providerState = ProviderState.MAYBE;
        }
        String account = parcel.key.account();
        RetryPolicy.Next next = new RetryPolicy(Backoff.of(parcel.trafficClass), parcel.settings.maxAttempts(), true)
                .after(
                        failed.failure(),
                        attempts,
                        new RetryPolicy.Choices(account, probe, true, null, AccountOrder.only(account)),
                        now,
                        now.plus(parcel.settings.maxAge()),
                        ThreadLocalRandom.current());
        if (!(next instanceof RetryPolicy.Retry retry)) {
            giveUp(Registration.DEAD_LETTER, RegistrationReason.ATTEMPTS_EXHAUSTED, failed.code());
            return;
        }
        parcel.pending = pending.withAttempts(attempts).dueAt(retry.at());
        if (pending.operation().isRegistering()) {
            parcel.setReason(RegistrationReason.of(failed.failure()), failed.code());
        } else if (pending.operation() == ParcelOperation.REFRESH) {
            parcel.refreshAt = retry.at();
        }
    }

    /** Only a registration waits for a person. */
    private void giveUp(Registration parked, RegistrationReason reason, String code) {
        switch (pending().operation()) {
            case REGISTER, SETTLE -> {
                if (parked == Registration.NEEDS_CORRECTION) {
                    parcel.providerState = ProviderState.ABSENT;
                }
                parcel.park(parked, reason, code);
            }
            // The provider stops by itself in time, and a restart does no harm if it has not.
            case STOP -> markStopped(RegistrationReason.STOPPED, code);
            case DELETE -> markStopped(RegistrationReason.RESTART_FAILED, code);
            case RESTART -> {
                parcel.restartWanted = false;
                if (reason == RegistrationReason.RESTART_USED && new NumberReuse(parcel, now).awaitsFirstScan()) {
                    // An earlier parcel has used the record's one restart.
                    parcel.providerState = ProviderState.OBSOLETE;
                    parcel.setReason(null, null);
                } else if (reason == RegistrationReason.RESTART_USED) {
                    markStopped(reason, code);
                } else if (parcel.providerState == ProviderState.STOPPED) {
                    markStopped(RegistrationReason.RESTART_FAILED, code);
                }
            }
            case REFRESH -> updates().scheduleLookUp();
        }
        parcel.pending = null;
    }

    private void markStopped(RegistrationReason reason, @Nullable String code) {
        parcel.providerState = ProviderState.STOPPED;
        parcel.setReason(reason, code);
    }

    private boolean isConfirmed() {
        return parcel.providerState == ProviderState.TRACKED || parcel.providerState == ProviderState.STOPPED;
    }

    private UpdateTransitions updates() {
        return new UpdateTransitions(parcel, now);
    }

    private PendingOperation pending() {
        return requireNonNull(parcel.pending);
    }
}
