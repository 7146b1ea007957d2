package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.notification.model.NotificationQueues;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.queue.CallResult;
import dev.barid.queue.outbox.Outbox;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Applies the results of calls to their deliveries, in the caller's transaction. */
@Component
class CallResultHandler {
    private final DeliveryStore store;
    private final AttemptStore attempts;
    private final RefusalHandler refusals;
    private final Retries retries;
    private final Incidents incidents;
    private final TypeSnapshotStore snapshots;
    private final Outbox outbox;
    private final Clock clock;

    CallResultHandler(
            DeliveryStore store,
            AttemptStore attempts,
            RefusalHandler refusals,
            Retries retries,
            Incidents incidents,
            TypeSnapshotStore snapshots,
            Outbox outbox,
            Clock clock) {
        this.store = store;
        this.attempts = attempts;
        this.refusals = refusals;
        this.retries = retries;
        this.incidents = incidents;
        this.snapshots = snapshots;
        this.outbox = outbox;
        this.clock = clock;
    }

    void record(TrafficClass trafficClass, List<CallResult> callResults) {
        Map<UUID, Delivery> locked =
                store
                        .lock(callResults.stream()
                                .map(callResult -> callResult.attempt().work())
                                .toList())
                        .stream()
                        .collect(toMap(Delivery::id, delivery -> delivery));
        var changed = new ArrayList<Delivery>();
        var overtaken = new ArrayList<UUID>();
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var made = new ArrayList<Attempt>();
        var answers = new ArrayList<Incidents.Answer>();
        for (CallResult callResult : callResults) {
            Delivery delivery = requireNonNull(locked.get(callResult.attempt().work()));
            Attempt attempt = Attempt.of(callResult);
            boolean latest = delivery.release == callResult.release().number();
            boolean awaited = latest && delivery.state == DeliveryState.SENDING;
            if (awaited) {
                apply(delivery, callResult).ifPresent(answers::add);
                changed.add(delivery);
            } else if (latest && delivery.state == DeliveryState.UNKNOWN && !attempt.possiblySent()) {
                settleAsUnsent(delivery, callResult).ifPresent(answers::add);
                changed.add(delivery);
            } else {
                // A receipt or the sweeper came first. The attempt is one more fact, and the fold adds them all up.
                overtaken.add(delivery.id());
                if (attempt.wasAccepted() && delivery.claim != null) {
                    answers.add(Incidents.Answer.succeeded(delivery));
                }
            }
            if (!awaited || !callResult.outcome().equals(CallGate.WITHHELD)) {
                made.add(attempt);
            }
            if (callResult.outcome() instanceof CallOutcome.Refused refusal) {
                refused.put(delivery, refusal);
            }
        }
        attempts.write(made);
        refusals.record(refused);
        incidents.reviewAndSave(changed, answers, false);
        outbox.add(NotificationQueues.receipts(trafficClass), overtaken);
    }

    /** The sweeper had to call it unknown, and its node has now come back to say that nothing was sent. */
    private Optional<Incidents.Answer> settleAsUnsent(Delivery delivery, CallResult late) {
        delivery.tries = delivery.tries.withMaybeSent(attempts.of(List.of(delivery.id())).stream()
                .anyMatch(other -> other.possiblySent() && !other.id().equals(late.attempt())));
        if (!(late.outcome() instanceof CallOutcome.Failed failed)) {
            return apply(delivery, late);
        }
        boolean withheld = failed.equals(CallGate.WITHHELD);
        StatusReason why = withheld ? StatusReason.INTERRUPTED : StatusReason.of(failed.failure());
        if (!delivery.canBeSentAgain(snapshots.of(delivery.plan().header()), clock.instant())) {
            delivery.giveUp(why);
            return Optional.empty();
        }
        delivery.reopen(false);
        if (delivery.fallbackId != null) {
            delivery.setAside(why);
        } else if (withheld) {
            delivery.reason = why;
        } else {
            return apply(delivery, late);
        }
        return Optional.empty();
    }

    /** Returns what the provider said of the message, if it said yes or no. */
    private Optional<Incidents.Answer> apply(Delivery delivery, CallResult callResult) {
        String account = callResult.release().account();
        if (callResult.outcome() instanceof CallOutcome.Accepted accepted) {
            delivery.accepted(accepted.messageId());
            return Optional.of(Incidents.Answer.succeeded(delivery));
        }
        if (callResult.outcome() instanceof CallOutcome.Refused refused) {
            if (refused.refusal() == Refusal.REJECTED && delivery.tries.maybeSent() && retries.isIdempotent(account)) {
                // What it refuses may be the reuse of the key, and then the first call did arrive.
                delivery.giveUp(StatusReason.REJECTED);
                return Optional.empty();
            }
            return refuse(delivery, refused.refusal(), refused.code());
        }
        var failed = (CallOutcome.Failed) callResult.outcome();
        if (failed.failure() == Failure.SENDER_INCIDENT) {
            return refuse(delivery, Refusal.SENDER_FAULT, failed.code());
        }
        if (failed.equals(CallGate.WITHHELD)) {
            delivery.withheld();
        } else {
            retries.afterFailure(delivery, account, failed, callResult.release().trial());
        }
        return Optional.empty();
    }

    private static Optional<Incidents.Answer> refuse(Delivery delivery, Refusal refusal, String code) {
        delivery.refused(refusal);
        return Optional.of(new Incidents.Answer(delivery, refusal, code));
    }
}
