package dev.barid.channel.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.receipt.AppReceiptRecorder;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.BatchWriter;
import dev.barid.infra.db.Database;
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

/** Stores messages in sets and reports them delivered in the same commit. Each class has its own thread and pool. */
@Component
class InboxWriter implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(10);
    private static final CallOutcome STORED = new CallOutcome.Accepted(null);

    private record Entry(InboxMessageStore.NewMessage arrival, CompletableFuture<CallOutcome> outcome) {}

    private final Map<TrafficClass, BatchWriter<Entry>> writers = new EnumMap<>(TrafficClass.class);
    private final InboxVersionStore versions;
    private final InboxMessageStore messages;
    private final DeliveryStore deliveries;
    private final AppReceiptRecorder reports;
    private final Database database;
    private final FieldEncryptor encryptor;
    private final ThrottledLog failureLog;
    private final Clock clock;

    InboxWriter(
            InboxVersionStore versions,
            InboxMessageStore messages,
            DeliveryStore deliveries,
            AppReceiptRecorder reports,
            Database database,
            FieldEncryptor encryptor,
            ThrottledLog failureLog,
            Clock clock) {
        this.versions = versions;
        this.messages = messages;
        this.deliveries = deliveries;
        this.reports = reports;
        this.database = database;
        this.encryptor = encryptor;
        this.failureLog = failureLog;
        this.clock = clock;
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            writers.put(trafficClass, new BatchWriter<>("inbox-" + trafficClass, set -> write(trafficClass, set)));
        }
    }

    CompletableFuture<CallOutcome> store(OutboundMessage message) {
        var entry = new Entry(
                new InboxMessageStore.NewMessage(
                        message.attempt(),
                        InboxOwner.of(new UserKey(message.routing().tenant(), message.to()), encryptor),
                        encryptor.encrypt(message.attempt().work(), InboxContent.of(message.content()))),
                new CompletableFuture<>());
        requireNonNull(writers.get(message.routing().trafficClass())).add(entry);
        return entry.outcome();
    }

    private Duration write(TrafficClass trafficClass, List<Entry> set) {
        try {
            FailureIsolation.run(set, some -> commit(trafficClass, some), (entry, failure) -> {
                failureLog.report("Storing an inbox message", failure);
                entry.outcome().complete(Failure.SERVER_ERROR.outcome("internal_error"));
            });
        } catch (RuntimeException outage) {
            failureLog.report("Storing inbox messages", outage);
            // A commit whose answer was lost may have happened.
            set.forEach(entry -> entry.outcome().complete(Failure.NO_ANSWER.outcome("database")));
        }
        return LINGER;
    }

    private void commit(TrafficClass trafficClass, List<Entry> set) {
        List<InboxMessageStore.NewMessage> arrivals =
                set.stream().map(Entry::arrival).toList();
        Set<UUID> overtaken = database.inTransaction(trafficClass.pool(), () -> {
            Map<InboxOwner, Instant> erasures = versions.lockOrCreate(
                    arrivals.stream().map(InboxMessageStore.NewMessage::owner).collect(toSet()));
            Set<UUID> unwanted = acceptedBeforeErasure(arrivals, erasures);
            List<InboxMessageStore.NewMessage> wanted = arrivals.stream()
                    .filter(message -> !unwanted.contains(message.attempt().work()))
                    .toList();
            messages.add(wanted, clock.instant());
            reports.record(
                    wanted.stream().map(InboxMessageStore.NewMessage::attempt).toList(), ReceiptStatus.DELIVERED);
            return unwanted;
        });
        // One that is handed back meets the erasure at its next claim, and is suppressed.
        set.forEach(entry -> entry.outcome()
                .complete(overtaken.contains(entry.arrival().attempt().work()) ? CallGate.WITHHELD : STORED));
    }

    /** An erasure can come between a delivery's claim and this commit. */
    private Set<UUID> acceptedBeforeErasure(
            List<InboxMessageStore.NewMessage> messages, Map<InboxOwner, Instant> erasures) {
        var erasedAt = new HashMap<UUID, Instant>();
        messages.stream()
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
        writers.values().forEach(BatchWriter::close);
    }
}
