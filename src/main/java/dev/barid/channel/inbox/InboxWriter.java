package dev.barid.channel.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.channel.inbox.InboxStore.NewMessage;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.receipt.ReceiptProcessor;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.GroupCommit.Request;
import dev.barid.infra.db.Shards;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Stores messages in batches and records them as delivered in the same commit. Each class has its own thread and pool. */
@Component
class InboxWriter implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(10);
    private static final CallOutcome STORED = new CallOutcome.Accepted(null);

    private final Map<TrafficClass, GroupCommit<NewMessage, CallOutcome>> writers = new EnumMap<>(TrafficClass.class);
    private final InboxStore store;
    private final DeliveryStore deliveries;
    private final ReceiptProcessor receipts;
    private final Database database;
    private final FieldEncryptor encryptor;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final Shards shards;

    InboxWriter(
            InboxStore store,
            DeliveryStore deliveries,
            ReceiptProcessor receipts,
            Database database,
            FieldEncryptor encryptor,
            ThrottledLog failureLog,
            Clock clock,
            Shards shards) {
        this.store = store;
        this.deliveries = deliveries;
        this.receipts = receipts;
        this.database = database;
        this.encryptor = encryptor;
        this.failureLog = failureLog;
        this.clock = clock;
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            writers.put(
                    trafficClass,
                    new GroupCommit<>("inbox-" + trafficClass, LINGER, batch -> write(trafficClass, batch)));
        }
        this.shards = shards;
    }

    CompletableFuture<CallOutcome> store(OutboundMessage message) {
        return requireNonNull(writers.get(message.routing().trafficClass()))
                .submit(new NewMessage(
                        message.attempt(),
                        InboxOwner.of(new UserKey(message.routing().tenant(), message.to()), encryptor),
                        encryptor.encrypt(message.attempt().work(), InboxContent.of(message.content()))));
    }

    private void write(TrafficClass trafficClass, List<Request<NewMessage, CallOutcome>> batch) {
        if (!shards.areReachable()) {
            batch.forEach(request -> request.result().complete(Failure.UNAVAILABLE.outcome("database")));
            return;
        }
        try {
            FailureIsolation.run(batch, part -> commit(trafficClass, part), (request, failure) -> {
                failureLog.report("Storing an inbox message", failure);
                request.result().complete(Failure.SERVER_ERROR.outcome("internal_error"));
            });
        } catch (RuntimeException outage) {
            failureLog.report("Storing inbox messages", outage);
            // The commit may have happened, with only the database's answer lost.
            batch.forEach(request -> request.result().complete(Failure.NO_ANSWER.outcome("database")));
        }
    }

    private void commit(TrafficClass trafficClass, List<Request<NewMessage, CallOutcome>> batch) {
        List<NewMessage> messages = batch.stream().map(Request::item).toList();
        Set<UUID> erased = database.inTransaction(trafficClass.pool(), () -> addUnlessErased(messages));
        // A withheld delivery is requeued. Its next claim sees the erasure and suppresses it.
        batch.forEach(request -> request.result()
                .complete(erased.contains(request.item().attempt().work()) ? CallGate.WITHHELD : STORED));
    }

    /** Returns the ids of the deliveries that were left out. */
    private Set<UUID> addUnlessErased(List<NewMessage> batch) {
        Set<InboxOwner> owners = batch.stream().map(NewMessage::owner).collect(toSet());
        Set<UUID> erased = acceptedBeforeErasure(batch, store.lockOrCreate(owners));
        List<NewMessage> kept = batch.stream()
                .filter(message -> !erased.contains(message.attempt().work()))
                .toList();
        store.add(kept, clock.instant());
        receipts.recordFromApp(kept.stream().map(NewMessage::attempt).toList(), ReceiptStatus.DELIVERED);
        return erased;
    }

    /** An erasure can come between a delivery's claim and this commit. */
    private Set<UUID> acceptedBeforeErasure(List<NewMessage> batch, Map<InboxOwner, Instant> erasures) {
        var erasedAt = new HashMap<UUID, Instant>();
        batch.stream()
                .filter(message -> erasures.containsKey(message.owner()))
                .forEach(message -> erasedAt.put(message.attempt().work(), erasures.get(message.owner())));
        if (erasedAt.isEmpty()) {
            return Set.of();
        }
        return deliveries.read(List.copyOf(erasedAt.keySet())).stream()
                .filter(delivery -> !Ids.timeOf(delivery.plan().header().notificationId())
                        .isAfter(requireNonNull(erasedAt.get(delivery.id()))))
                .map(Delivery::id)
                .collect(toSet());
    }

    @Override
    public void close() {
        writers.values().forEach(GroupCommit::close);
    }
}
