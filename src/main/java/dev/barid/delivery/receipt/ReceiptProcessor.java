package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.Incidents;
import dev.barid.delivery.ReceiptSummary;
import dev.barid.delivery.RefusalHandler;
import dev.barid.delivery.StatusReason;
import dev.barid.notification.model.NotificationQueues;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Refusal;
import dev.barid.queue.outbox.Outbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Brings deliveries to the state that their stored receipts add up to. */
@Component
public class ReceiptProcessor {
    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final ReceiptStore events;
    private final RefusalHandler refusals;
    private final Outbox outbox;
    private final Incidents incidents;

    ReceiptProcessor(
            DeliveryStore deliveries,
            AttemptStore attempts,
            ReceiptStore events,
            RefusalHandler refusals,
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
    void enqueue(Map<UUID, TrafficClass> withNews) {
        withNews.keySet().stream()
                .collect(groupingBy(withNews::get))
                .forEach((trafficClass, ids) -> outbox.add(NotificationQueues.receipts(trafficClass), ids));
    }

    public void process(Outbox.Relayed message) {
        outbox.consume(message, this::processNow);
    }

    /** In the caller's transaction. */
    void processNow(List<UUID> ids) {
        // Locked first, so that the facts read next include those of whoever held a row.
        List<Delivery> locked = deliveries.lock(ids);
        var attemptsOf = attempts.of(ids).stream()
                .collect(groupingBy(attempt -> attempt.id().work()));
        var eventsOf = events.of(ids).stream()
                .collect(groupingBy(receipt -> receipt.attempt().work()));
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var answers = new ArrayList<Incidents.Answer>();
        for (Delivery delivery : locked) {
            List<StoredReceipt> facts = eventsOf.getOrDefault(delivery.id(), List.of());
            TransitionTable.summarise(
                            delivery.plan().channel(),
                            delivery.state(),
                            delivery.tries().calls(),
                            attemptsOf.getOrDefault(delivery.id(), List.of()),
                            facts)
                    .flatMap(summary -> apply(delivery, summary, facts))
                    .ifPresent(answers::add);
            if (facts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.OPTED_OUT)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.OPTED_OUT, "receipt"));
            } else if (isProvenDead(delivery, facts)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.INVALID_ADDRESS, "receipt"));
            } else if (!delivery.state().hasArrived()
                    && facts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.SUSPECT_ADDRESS)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.SUSPECT_ADDRESS, "receipt"));
            }
        }
        // One that was sent lacks an address only once its recipient is erased.
        events.eraseRawBodies(locked.stream()
                .filter(delivery -> delivery.plan().addressHash() == null)
                .map(Delivery::id)
                .toList());
        refusals.record(refused);
        incidents.reviewAndSave(locked, answers, true);
    }

    /** Returns the provider's last word on the message, if it is new. */
    private static Optional<Incidents.Answer> apply(
            Delivery delivery, ReceiptSummary summary, List<StoredReceipt> facts) {
        DeliveryState before = delivery.state();
        boolean failed = summary.state() == DeliveryState.FAILED_PERMANENT;
        if (failed && !delivery.mayHaveBeenSent()) {
            // The delivery was reopened after this failure, and has gone its own way since.
            return Optional.empty();
        }
        delivery.applyReceipts(summary);
        if (before == delivery.state() || delivery.claim().isEmpty()) {
            return Optional.empty();
        }
        if (delivery.state().hasArrived()) {
            return Optional.of(Incidents.Answer.succeeded(delivery));
        }
        return facts.stream()
                .filter(receipt -> failed
                        && receipt.attempt().number() == delivery.tries().calls()
                        && receipt.refusal() != null
                        && StatusReason.of(receipt.refusal()) == summary.reason())
                .findFirst()
                .map(receipt -> new Incidents.Answer(
                        delivery, receipt.refusal(), requireNonNullElse(receipt.code(), receipt.status())));
    }

    /** A scanner's open outranks a later bounce in the state, but does not make the mailbox exist. */
    private static boolean isProvenDead(Delivery delivery, List<StoredReceipt> facts) {
        return delivery.reason() == StatusReason.INVALID_ADDRESS
                || (delivery.plan().channel() == Channel.EMAIL
                        && facts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.INVALID_ADDRESS));
    }
}
