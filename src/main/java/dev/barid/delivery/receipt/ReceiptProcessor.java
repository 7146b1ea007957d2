package dev.barid.delivery.receipt;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.Incidents;
import dev.barid.delivery.ReceiptSummary;
import dev.barid.delivery.RefusalHandler;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.EnumNames;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Updates deliveries to the state that follows from their stored receipts. */
@Component
public class ReceiptProcessor implements OutboxHandler {
    private final DeliveryStore deliveries;
    private final AttemptStore attempts;
    private final ReceiptStore store;
    private final RefusalHandler refusals;
    private final OutboxEntries outbox;
    private final Incidents incidents;

    ReceiptProcessor(
            DeliveryStore deliveries,
            AttemptStore attempts,
            ReceiptStore store,
            RefusalHandler refusals,
            OutboxEntries outbox,
            Incidents incidents) {
        this.deliveries = deliveries;
        this.attempts = attempts;
        this.store = store;
        this.refusals = refusals;
        this.outbox = outbox;
        this.incidents = incidents;
    }

    /**
     * Records what no provider reports: a push arrived or was opened, or an inbox message was stored or read. Joins the
     * caller's transaction. A repeated report changes nothing.
     */
    public void recordFromApp(Collection<AttemptId> reported, ReceiptStatus status) {
        List<ProviderEvent.Receipt> receipts = reported.stream()
                .map(attempt -> new ProviderEvent.Receipt(attempt, "", EnumNames.of(status), status, null, null, ""))
                .toList();
        enqueue(deliveries.read(store.add(receipts, StoredReceipt.Source.APP).stream()
                .map(receipt -> ReceiptStore.attemptOf(receipt).work())
                .collect(toSet())));
    }

    /** Raw bodies hold addresses. Processes the receipts first, in the caller's transaction, for their opt-outs. */
    public void eraseRawBodies(List<UUID> ids) {
        List<UUID> withReceipts = store.of(ids).stream()
                .map(receipt -> receipt.attempt().work())
                .distinct()
                .toList();
        process(withReceipts);
        store.eraseRawBodies(withReceipts);
    }

    /** Call this in the transaction that stores new receipts for these deliveries. */
    void enqueue(List<Delivery> reported) {
        reported.stream()
                .collect(
                        groupingBy(delivery -> delivery.plan().header().trafficClass(), mapping(Delivery::id, toSet())))
                .forEach((trafficClass, ids) -> outbox.add(NotificationLanes.receipts(trafficClass), ids));
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream()
                .map(NotificationLanes::receipts)
                .toList();
    }

    @Override
    public String step() {
        return "derive-states";
    }

    @Override
    public void process(List<UUID> ids) {
        // Lock first, so that the reads below see what the previous holder of each lock wrote.
        List<Delivery> locked = deliveries.lock(ids);
        var attemptsOf = attempts.of(locked).stream()
                .collect(groupingBy(attempt -> attempt.id().work()));
        var receiptsOf = store.of(ids).stream()
                .collect(groupingBy(receipt -> receipt.attempt().work()));
        var refused = new HashMap<Delivery, CallOutcome.Refused>();
        var answers = new ArrayList<Incidents.Answer>();
        for (Delivery delivery : locked) {
            List<StoredReceipt> receipts = receiptsOf.getOrDefault(delivery.id(), List.of());
            TransitionTable.summarise(
                            delivery.plan().channel(),
                            delivery.state(),
                            delivery.tries().calls(),
                            attemptsOf.getOrDefault(delivery.id(), List.of()),
                            receipts)
                    .flatMap(summary -> apply(delivery, summary, receipts))
                    .ifPresent(answers::add);
            if (receipts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.OPTED_OUT)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.OPTED_OUT, "receipt"));
            } else if (isProvenDead(delivery, receipts)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.INVALID_ADDRESS, "receipt"));
            } else if (!delivery.state().hasArrived()
                    && receipts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.SUSPECT_ADDRESS)) {
                refused.put(delivery, new CallOutcome.Refused(Refusal.SUSPECT_ADDRESS, "receipt"));
            }
        }
        // A sent delivery has no address hash only if its recipient was erased.
        store.eraseRawBodies(locked.stream()
                .filter(delivery -> delivery.plan().addressHash() == null)
                .map(Delivery::id)
                .toList());
        refusals.record(refused);
        incidents.reviewAndSave(locked, answers, true);
    }

    /** Returns the provider's final answer about the message, if the answer is new. */
    private static Optional<Incidents.Answer> apply(
            Delivery delivery, ReceiptSummary summary, List<StoredReceipt> receipts) {
        DeliveryState before = delivery.state();
        boolean failed = summary.state() == DeliveryState.FAILED_PERMANENT;
        if (failed && !delivery.mayHaveBeenSent()) {
            // The delivery was reopened after this failure, so the failure no longer describes it.
            return Optional.empty();
        }
        delivery.applyReceipts(summary);
        if (before == delivery.state() || delivery.claim().isEmpty()) {
            return Optional.empty();
        }
        if (delivery.state().hasArrived()) {
            return Optional.of(Incidents.Answer.succeeded(delivery));
        }
        return receipts.stream()
                .filter(receipt -> failed
                        && receipt.attempt().number() == delivery.tries().calls()
                        && receipt.refusal() != null
                        && StatusReason.of(receipt.refusal()) == summary.reason())
                .findFirst()
                .map(receipt -> new Incidents.Answer(
                        delivery, receipt.refusal(), requireNonNullElse(receipt.code(), receipt.providerStatus())));
    }

    /** An "open" by a mail scanner outranks a later bounce in the state, but the mailbox is still dead. */
    private static boolean isProvenDead(Delivery delivery, List<StoredReceipt> receipts) {
        return delivery.reason() == StatusReason.INVALID_ADDRESS
                || (delivery.plan().channel().spec().bouncesAfterDelivery()
                        && receipts.stream().anyMatch(receipt -> receipt.refusal() == Refusal.INVALID_ADDRESS));
    }
}
