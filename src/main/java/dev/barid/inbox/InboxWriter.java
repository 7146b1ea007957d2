package dev.barid.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Isolation;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.receipt.AppReports;
import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.SetWriter;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import dev.barid.provider.Outgoing;
import dev.barid.provider.Report;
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
    private static final Duration REST = Duration.ofMillis(10);
    private static final CallOutcome STORED = new CallOutcome.Accepted(null);

    private record Entry(MessageStore.Arrival arrival, CompletableFuture<CallOutcome> outcome) {}

    private final Map<TrafficClass, SetWriter<Entry>> writers = new EnumMap<>(TrafficClass.class);
    private final VersionStore versions;
    private final MessageStore messages;
    private final DeliveryStore deliveries;
    private final AppReports reports;
    private final Database database;
    private final Vault vault;
    private final Trouble trouble;
    private final Clock clock;

    InboxWriter(
            VersionStore versions,
            MessageStore messages,
            DeliveryStore deliveries,
            AppReports reports,
            Database database,
            Vault vault,
            Trouble trouble,
            Clock clock) {
        this.versions = versions;
        this.messages = messages;
        this.deliveries = deliveries;
        this.reports = reports;
        this.database = database;
        this.vault = vault;
        this.trouble = trouble;
        this.clock = clock;
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            writers.put(trafficClass, new SetWriter<>("inbox-" + trafficClass, set -> write(trafficClass, set)));
        }
    }

    CompletableFuture<CallOutcome> store(Outgoing message) {
        var entry = new Entry(
                new MessageStore.Arrival(
                        message.attempt(),
                        Owner.of(new UserKey(message.traffic().tenant(), message.to()), vault),
                        vault.seal(message.attempt().work(), Wording.of(message.content()))),
                new CompletableFuture<>());
        requireNonNull(writers.get(message.traffic().trafficClass())).add(entry);
        return entry.outcome();
    }

    private Duration write(TrafficClass trafficClass, List<Entry> set) {
        try {
            Isolation.run(set, some -> commit(trafficClass, some), (entry, failure) -> {
                trouble.report("Storing an inbox message", failure);
                entry.outcome().complete(Failure.SERVER_ERROR.outcome("internal_error"));
            });
        } catch (RuntimeException outage) {
            trouble.report("Storing inbox messages", outage);
            // A commit whose answer was lost may have happened.
            set.forEach(entry -> entry.outcome().complete(Failure.NO_ANSWER.outcome("database")));
        }
        return REST;
    }

    private void commit(TrafficClass trafficClass, List<Entry> set) {
        List<MessageStore.Arrival> arrivals = set.stream().map(Entry::arrival).toList();
        Set<UUID> overtaken = database.inTransaction(trafficClass.pool(), () -> {
            Map<Owner, Instant> erasures = versions.lockOrCreate(
                    arrivals.stream().map(MessageStore.Arrival::owner).collect(toSet()));
            Set<UUID> unwanted = acceptedBeforeErasure(arrivals, erasures);
            List<MessageStore.Arrival> wanted = arrivals.stream()
                    .filter(arrival -> !unwanted.contains(arrival.attempt().work()))
                    .toList();
            messages.add(wanted, clock.instant());
            reports.record(wanted.stream().map(MessageStore.Arrival::attempt).toList(), Report.DELIVERED);
            return unwanted;
        });
        // One that is handed back meets the erasure at its next claim, and is suppressed.
        set.forEach(entry -> entry.outcome()
                .complete(overtaken.contains(entry.arrival().attempt().work()) ? Departure.WITHHELD : STORED));
    }

    /** An erasure can come between a delivery's claim and this commit. */
    private Set<UUID> acceptedBeforeErasure(List<MessageStore.Arrival> arrivals, Map<Owner, Instant> erasures) {
        var erasedAt = new HashMap<UUID, Instant>();
        arrivals.stream()
                .filter(arrival -> erasures.containsKey(arrival.owner()))
                .forEach(arrival -> erasedAt.put(arrival.attempt().work(), erasures.get(arrival.owner())));
        if (erasedAt.isEmpty()) {
            return Set.of();
        }
        return deliveries.read(List.copyOf(erasedAt.keySet())).stream()
                .filter(delivery -> !Ids.timeOf(delivery.plan().origin().notificationId())
                        .isAfter(requireNonNull(erasedAt.get(delivery.id()))))
                .map(Delivery::id)
                .collect(toSet());
    }

    @Override
    public void close() {
        writers.values().forEach(SetWriter::close);
    }
}
