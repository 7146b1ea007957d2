package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Shards;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.queue.outbox.OutboxEntries;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Moves locked deliveries on by how their calls have ended, in the caller's transaction. */
@Component
class AttemptOutcomes {
    private final AttemptStore attempts;
    private final RefusalHandler refusals;
    private final Retries retries;
    private final Incidents incidents;
    private final TypeSnapshotStore snapshots;
    private final OutboxEntries outbox;
    private final Clock clock;
    private final Shards shards;

    AttemptOutcomes(
            AttemptStore attempts,
            RefusalHandler refusals,
            Retries retries,
            Incidents incidents,
            TypeSnapshotStore snapshots,
            OutboxEntries outbox,
            Clock clock,
            Shards shards) {
        this.attempts = attempts;
        this.refusals = refusals;
        this.retries = retries;
        this.incidents = incidents;
        this.snapshots = snapshots;
        this.outbox = outbox;
        this.clock = clock;
        this.shards = shards;
    }

    void apply(TrafficClass trafficClass, List<Delivery> deliveries, List<AttemptResult> results) {
        Map<UUID, Delivery> locked = deliveries.stream().collect(toMap(Delivery::id, delivery -> delivery));
        var changed = new ArrayList<Delivery>();
        var overtaken = new ArrayList<UUID>();
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var answers = new ArrayList<Incidents.Answer>();
        for (AttemptResult result : results) {
            Delivery delivery = requireNonNull(locked.get(result.attempt().work()));
            Attempt attempt = Attempt.of(result);
            boolean awaited = delivery.lease != null
                    && delivery.lease.id() == result.lease().id();
            if (!awaited && result.outcome().equals(CallGate.WITHHELD) && !delivery.wasLastClaimedBy(result.lease())) {
                // It is being recorded again after an outage, and a later call may have taken over its number.
                continue;
            }
            if (awaited) {
                delivery.claim = requireNonNull(delivery.claim).withContentHash(result.contentHash());
                apply(delivery, result).ifPresent(answers::add);
            } else if (delivery.state == DeliveryState.UNKNOWN
                    && delivery.tries.calls() == result.attempt().number()
                    && !attempt.possiblySent()
                    && (delivery.tries.calls() == 1 || shards.areReachable())) {
                settleAsUnsent(delivery, result).ifPresent(answers::add);
            } else {
                // A receipt or the end of the lease came first. The attempt is one more fact for the receipts to add
                // up.
                overtaken.add(delivery.id());
                if (attempt.wasAccepted() && delivery.claim != null) {
                    answers.add(Incidents.Answer.succeeded(delivery));
                }
            }
            changed.add(delivery);
            if (!awaited || !result.outcome().equals(CallGate.WITHHELD)) {
                delivery.addAttempt(attempt);
            }
            if (result.outcome() instanceof CallOutcome.Refused refusal) {
                refused.put(delivery, refusal);
            }
        }
        refusals.record(refused);
        incidents.reviewAndSave(changed, answers, false);
        outbox.add(NotificationLanes.receipts(trafficClass), overtaken);
    }

    /** Its lease ran out and made it unknown, and its node has now come back to say that nothing was sent. */
    private Optional<Incidents.Answer> settleAsUnsent(Delivery delivery, AttemptResult late) {
        delivery.tries = delivery.tries.withMaybeSent(delivery.tries.calls() > 1
                && attempts.of(List.of(delivery)).stream()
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
    private Optional<Incidents.Answer> apply(Delivery delivery, AttemptResult result) {
        String account = result.lease().account();
        if (result.outcome() instanceof CallOutcome.Accepted accepted) {
            delivery.accepted(accepted.messageId());
            return Optional.of(Incidents.Answer.succeeded(delivery));
        }
        if (result.outcome() instanceof CallOutcome.Refused refused) {
            if (refused.refusal() == Refusal.REJECTED && delivery.tries.maybeSent() && retries.isIdempotent(account)) {
                // What it refuses may be the reuse of the key, and then the first call did arrive.
                delivery.giveUp(StatusReason.REJECTED);
                return Optional.empty();
            }
            return refuse(delivery, refused.refusal(), refused.code());
        }
        var failed = (CallOutcome.Failed) result.outcome();
        if (failed.failure() == Failure.SENDER_INCIDENT) {
            return refuse(delivery, Refusal.SENDER_FAULT, failed.code());
        }
        if (failed.equals(CallGate.WITHHELD)) {
            delivery.withheld();
        } else {
            retries.afterFailure(delivery, account, failed, result.probe());
        }
        return Optional.empty();
    }

    private static Optional<Incidents.Answer> refuse(Delivery delivery, Refusal refusal, String code) {
        delivery.refused(refusal);
        return Optional.of(new Incidents.Answer(delivery, refusal, code));
    }
}
