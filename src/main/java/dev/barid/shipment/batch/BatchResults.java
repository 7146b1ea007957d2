package dev.barid.shipment.batch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Result;
import dev.barid.platform.Names;
import dev.barid.platform.database.Database;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import dev.barid.provider.tracking.BatchReply;
import dev.barid.provider.tracking.Finding;
import dev.barid.provider.tracking.Flaw;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Effort;
import dev.barid.shipment.Errand;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Passage;
import dev.barid.shipment.Registration;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ties what a call brought back to each record of its manifest. */
@Component
class BatchResults {

    /** An acceptance proves nothing of a record that it does not name. */
    private static final CallOutcome.Failed NOT_NAMED = Failure.NO_ANSWER.outcome("not_in_reply");

    private static final BatchReply INTERRUPTED = BatchReply.whole(Failure.NO_ANSWER.outcome("interrupted"));

    private record Ended(BatchStore.Batch batch, BatchReply reply, boolean trial) {}

    private final BatchStore batches;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final AccountBooks books;
    private final Meters meters;
    private final Clock clock;

    BatchResults(
            BatchStore batches,
            ParcelStore parcels,
            ParcelLedger ledger,
            AccountBooks books,
            Meters meters,
            Clock clock) {
        this.batches = batches;
        this.parcels = parcels;
        this.ledger = ledger;
        this.books = books;
        this.meters = meters;
        this.clock = clock;
    }

    /** In the caller's transaction. A result whose batch was given up for lost changes nothing. */
    void record(List<Result> results) {
        Map<UUID, Result> byBatch =
                results.stream().collect(toMap(result -> result.attempt().work(), result -> result));
        end(batches.take(byBatch.keySet()).stream()
                .map(batch -> {
                    Result result = requireNonNull(byBatch.get(batch.id()));
                    Map<UUID, Finding> findings = result.job() instanceof BatchCall call ? call.findings() : Map.of();
                    return new Ended(
                            batch,
                            new BatchReply(result.outcome(), findings),
                            result.release().trial());
                })
                .toList());
    }

    /** In the caller's transaction. Their node went silent, so each may have arrived. */
    void recordLost(List<BatchStore.Batch> lost) {
        end(lost.stream().map(batch -> new Ended(batch, INTERRUPTED, false)).toList());
    }

    private void end(List<Ended> calls) {
        Instant now = clock.instant();
        Map<UUID, Parcel> locked =
                parcels
                        .lock(calls.stream()
                                .flatMap(call -> call.batch().manifest().stream())
                                .toList())
                        .stream()
                        .collect(toMap(parcel -> parcel.key().id(), parcel -> parcel));
        for (Ended call : calls) {
            end(
                    call,
                    call.batch().manifest().stream()
                            .flatMap(id -> Stream.ofNullable(locked.get(id)))
                            .map(parcel -> new Passage(parcel, now))
                            .filter(passage -> passage.isIn(call.batch().id()))
                            .toList());
        }
        ledger.save(locked.values());
    }

    private void end(Ended call, List<Passage> aboard) {
        CallOutcome whole = call.reply().outcome();
        List<UUID> halves = List.of(UUID.randomUUID(), UUID.randomUUID());
        int charged = 0;
        for (int place = 0; place < aboard.size(); place++) {
            Passage passage = aboard.get(place);
            Parcel parcel = passage.parcel();
            Effort effort = parcel.effort().orElseThrow();
            UUID half = halves.get(2 * place / aboard.size());
            Finding finding = call.reply().findings().getOrDefault(parcel.key().id(), findingOf(whole));
            if (whole instanceof CallOutcome.Refused && aboard.size() > 1) {
                passage.regroup(half);
            } else {
                passage.end(finding, call.trial(), cohortAfter(whole, passage, effort, half));
            }
            charged += effort.errand() == Errand.REGISTER && finding instanceof Finding.Done done && !done.alreadySo()
                    ? 1
                    : 0;
            if (effort.errand().isRegistering() && !whole.equals(Departure.WITHHELD)) {
                count(parcel, effort, passage.now());
            }
        }
        books.charge(
                call.batch().account(),
                charged,
                whole.failedAs(Failure::isIncident)
                        .filter(incident -> incident.code().equals(BatchReply.ALLOWANCE_EXHAUSTED))
                        .isPresent());
    }

    private static Finding findingOf(CallOutcome whole) {
        if (whole instanceof CallOutcome.Refused refused) {
            return new Finding.Refused(Flaw.REJECTED, refused.code());
        }
        return new Finding.Failed(whole instanceof CallOutcome.Failed failed ? failed : NOT_NAMED);
    }

    /** A record that crashes or stalls the provider fails its whole batch too, and is found in the same way. */
    private static @Nullable UUID cohortAfter(CallOutcome whole, Passage passage, Effort effort, UUID half) {
        if (whole.failedAs(Failure::isProviderFault).isPresent() && passage.isSuspect()) {
            return half;
        }
        return whole instanceof CallOutcome.Failed || effort.errand() == Errand.SETTLE ? effort.cohort() : null;
    }

    private void count(Parcel parcel, Effort effort, Instant now) {
        String account = parcel.key().account();
        String lane = new Lane(Tracker.WORK, parcel.trafficClass()).toString();
        Registration registration = parcel.registration();
        Database.afterCommit(() -> {
            meters.count(new Series(Measure.PARCEL_RECORDS, account, lane, Names.of(registration)), 1);
            if (registration == Registration.REGISTERED) {
                meters.time(Measure.TIME_TO_REGISTER, account, lane, Duration.between(effort.since(), now));
            }
        });
    }
}
