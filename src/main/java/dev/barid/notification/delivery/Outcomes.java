package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Editions;
import dev.barid.notification.Queues;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import dev.barid.provider.Refusal;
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
class Outcomes {
    private final DeliveryStore store;
    private final AttemptStore attempts;
    private final Refusals refusals;
    private final Retries retries;
    private final Incidents incidents;
    private final Editions editions;
    private final Outbox outbox;
    private final Clock clock;

    Outcomes(
            DeliveryStore store,
            AttemptStore attempts,
            Refusals refusals,
            Retries retries,
            Incidents incidents,
            Editions editions,
            Outbox outbox,
            Clock clock) {
        this.store = store;
        this.attempts = attempts;
        this.refusals = refusals;
        this.retries = retries;
        this.incidents = incidents;
        this.editions = editions;
        this.outbox = outbox;
        this.clock = clock;
    }

    void record(TrafficClass trafficClass, List<Result> results) {
        Map<UUID, Delivery> locked =
                store
                        .lock(results.stream()
                                .map(result -> result.attempt().work())
                                .toList())
                        .stream()
                        .collect(toMap(Delivery::id, delivery -> delivery));
        var changed = new ArrayList<Delivery>();
        var overtaken = new ArrayList<UUID>();
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var made = new ArrayList<Attempt>();
        var answers = new ArrayList<Incidents.Answer>();
        for (Result result : results) {
            Delivery delivery = requireNonNull(locked.get(result.attempt().work()));
            Attempt attempt = Attempt.of(result);
            boolean latest = delivery.release == result.release().number();
            boolean awaited = latest && delivery.state == DeliveryState.SENDING;
            if (awaited) {
                apply(delivery, result).ifPresent(answers::add);
                changed.add(delivery);
            } else if (latest && delivery.state == DeliveryState.UNKNOWN && !attempt.possiblySent()) {
                settleAsUnsent(delivery, result).ifPresent(answers::add);
                changed.add(delivery);
            } else {
                // A receipt or the sweeper came first. The attempt is one more fact, and the fold adds them all up.
                overtaken.add(delivery.id());
                if (attempt.wasAccepted() && delivery.claim != null) {
                    answers.add(Incidents.Answer.gotThrough(delivery));
                }
            }
            if (!awaited || !result.outcome().equals(Departure.WITHHELD)) {
                made.add(attempt);
            }
            if (result.outcome() instanceof CallOutcome.Refused refusal) {
                refused.put(delivery, refusal);
            }
        }
        attempts.write(made);
        refusals.record(refused);
        incidents.reviewAndSave(changed, answers, false);
        outbox.add(Queues.receipts(trafficClass), overtaken);
    }

    /** The sweeper had to call it unknown, and its node has now come back to say that nothing was sent. */
    private Optional<Incidents.Answer> settleAsUnsent(Delivery delivery, Result late) {
        delivery.tries = delivery.tries.withMaybeSent(attempts.of(List.of(delivery.id())).stream()
                .anyMatch(other -> other.possiblySent() && !other.id().equals(late.attempt())));
        if (!(late.outcome() instanceof CallOutcome.Failed failed)) {
            return apply(delivery, late);
        }
        boolean withheld = failed.equals(Departure.WITHHELD);
        StatusReason why = withheld ? StatusReason.INTERRUPTED : StatusReason.of(failed.failure());
        if (!delivery.canBeSentAgain(editions.of(delivery.plan().origin()), clock.instant())) {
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
    private Optional<Incidents.Answer> apply(Delivery delivery, Result result) {
        String account = result.release().account();
        if (result.outcome() instanceof CallOutcome.Accepted accepted) {
            delivery.accepted(accepted.messageId());
            return Optional.of(Incidents.Answer.gotThrough(delivery));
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
        if (failed.equals(Departure.WITHHELD)) {
            delivery.withheld();
        } else {
            retries.afterFailure(delivery, account, failed, result.release().trial());
        }
        return Optional.empty();
    }

    private static Optional<Incidents.Answer> refuse(Delivery delivery, Refusal refusal, String code) {
        delivery.refused(refusal);
        return Optional.of(new Incidents.Answer(delivery, refusal, code));
    }
}
