package dev.barid.notification.receipt;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Queues;
import dev.barid.notification.delivery.AttemptStore;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.delivery.Incidents;
import dev.barid.notification.delivery.Refusals;
import dev.barid.notification.delivery.Standing;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Brings deliveries to the state that their stored receipts add up to. */
@Component
public class Folds {
    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final EventStore events;
    private final Refusals refusals;
    private final Outbox outbox;
    private final Incidents incidents;

    Folds(
            DeliveryStore deliveries,
            AttemptStore attempts,
            EventStore events,
            Refusals refusals,
            Outbox outbox,
            Incidents incidents) {
        this.deliveries = deliveries;
        this.attempts = attempts;
        this.events = events;
        this.refusals = refusals;
        this.outbox = outbox;
        this.incidents = incidents;
    }

    /** In the transaction that stores the news. */
    void foldLater(Map<UUID, TrafficClass> withNews) {
        withNews.keySet().stream()
                .collect(groupingBy(withNews::get))
                .forEach((trafficClass, ids) -> outbox.add(Queues.receipts(trafficClass), ids));
    }

    public void fold(Outbox.Relayed message) {
        outbox.consume(message, this::foldNow);
    }

    /** In the caller's transaction. */
    void foldNow(List<UUID> ids) {
        // Locked first, so that the facts read next include those of whoever held a row.
        List<Delivery> locked = deliveries.lock(ids);
        var attemptsOf = attempts.of(ids).stream()
                .collect(groupingBy(attempt -> attempt.id().work()));
        var eventsOf = events.of(ids).stream()
                .collect(groupingBy(event -> event.attempt().work()));
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var answers = new ArrayList<Incidents.Answer>();
        for (Delivery delivery : locked) {
            List<Event> facts = eventsOf.getOrDefault(delivery.id(), List.of());
            TransitionTable.standing(
                            delivery.plan().channel(),
                            delivery.state(),
                            delivery.tries().calls(),
                            attemptsOf.getOrDefault(delivery.id(), List.of()),
                            facts)
                    .flatMap(standing -> learn(delivery, standing, facts))
                    .ifPresent(answers::add);
            if (facts.stream().anyMatch(event -> event.refusal() == Refusal.OPTED_OUT)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.OPTED_OUT, "receipt"));
            } else if (isProvenDead(delivery, facts)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.INVALID_ADDRESS, "receipt"));
            } else if (!delivery.state().hasArrived()
                    && facts.stream().anyMatch(event -> event.refusal() == Refusal.SUSPECT_ADDRESS)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.SUSPECT_ADDRESS, "receipt"));
            }
        }
        // One that was sent lacks an address only once its recipient is erased.
        events.forgetRaw(locked.stream()
                .filter(delivery -> delivery.plan().addressHash() == null)
                .map(Delivery::id)
                .toList());
        refusals.record(refused);
        incidents.reviewAndSave(locked, answers, true);
    }

    /** Returns the provider's last word on the message, if it is new. */
    private static Optional<Incidents.Answer> learn(Delivery delivery, Standing standing, List<Event> facts) {
        DeliveryState before = delivery.state();
        boolean failed = standing.state() == DeliveryState.FAILED_PERMANENT;
        if (failed && !delivery.mayHaveLeft()) {
            // The delivery was reopened after this failure, and has gone its own way since.
            return Optional.empty();
        }
        delivery.learn(standing);
        if (before == delivery.state() || delivery.claim().isEmpty()) {
            return Optional.empty();
        }
        if (delivery.state().hasArrived()) {
            return Optional.of(Incidents.Answer.gotThrough(delivery));
        }
        return facts.stream()
                .filter(event -> failed
                        && event.attempt().number() == delivery.tries().calls()
                        && event.refusal() != null
                        && StatusReason.of(event.refusal()) == standing.reason())
                .findFirst()
                .map(event -> new Incidents.Answer(
                        delivery, event.refusal(), requireNonNullElse(event.code(), event.status())));
    }

    /** A scanner's open outranks a later bounce in the state, but does not make the mailbox exist. */
    private static boolean isProvenDead(Delivery delivery, List<Event> facts) {
        return delivery.reason() == StatusReason.INVALID_ADDRESS
                || (delivery.plan().channel() == Channel.EMAIL
                        && facts.stream().anyMatch(event -> event.refusal() == Refusal.INVALID_ADDRESS));
    }
}
