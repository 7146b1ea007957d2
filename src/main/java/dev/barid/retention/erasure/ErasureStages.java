package dev.barid.retention.erasure;

import dev.barid.audience.AudienceErasure;
import dev.barid.audience.AudienceOffset;
import dev.barid.callback.CallbackRetention;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.delivery.DeliveryErasure;
import dev.barid.delivery.receipt.ReceiptProcessor;
import dev.barid.infra.Ids;
import dev.barid.ingress.file.drop.RefusedFileStore;
import dev.barid.notification.model.PendingRequestErasure;
import dev.barid.recipient.erasure.ErasureBatch;
import dev.barid.retention.SweepStore;
import dev.barid.schedule.ScheduleErasure;
import dev.barid.webhook.UnmatchedEventErasure;
import dev.barid.workflow.RunErasure;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Erases each kind of data, one batch at a time, in the caller's transaction. */
@Component
class ErasureStages {
    private static final int PEOPLE_PER_STEP = 100;
    private static final int BATCH_SIZE = 500;

    /**
     * @param position where the next step starts, or null at the end of the stage
     * @param waits whether the step got nowhere, and must wait for other work
     */
    record Step(@Nullable Object position, boolean waits) {}

    private final DeliveryErasure deliveries;
    private final ReceiptProcessor receipts;
    private final Inboxes inboxes;
    private final PendingRequestErasure requests;
    private final AudienceErasure audiences;
    private final CallbackRetention callbacks;
    private final UnmatchedEventErasure events;
    private final RefusedFileStore files;
    private final SweepStore sweeps;
    private final RunErasure runs;
    private final ScheduleErasure schedules;

    ErasureStages(
            DeliveryErasure deliveries,
            ReceiptProcessor receipts,
            Inboxes inboxes,
            PendingRequestErasure requests,
            AudienceErasure audiences,
            CallbackRetention callbacks,
            UnmatchedEventErasure events,
            RefusedFileStore files,
            SweepStore sweeps,
            RunErasure runs,
            ScheduleErasure schedules) {
        this.schedules = schedules;
        this.runs = runs;
        this.deliveries = deliveries;
        this.receipts = receipts;
        this.inboxes = inboxes;
        this.requests = requests;
        this.audiences = audiences;
        this.callbacks = callbacks;
        this.events = events;
        this.files = files;
        this.sweeps = sweeps;
    }

    Step step(ErasureRun run, ErasureBatch erased) {
        return switch (run.stage()) {
            case DELIVERIES, LATE_DELIVERIES -> eraseDeliveries(erased, run.positionOr(0, Integer.class));
            case RUNS, LATE_RUNS -> eraseRuns(erased, run.positionOr(0, Integer.class));
            case SCHEDULES ->
                new Step(
                        schedules
                                .erase(erased, run.positionOr(Ids.MIN, UUID.class))
                                .orElse(null),
                        false);
            case REQUESTS -> eraseRequests(erased, run.positionOr(Ids.MIN, UUID.class));
            case AUDIENCES -> eraseAudiences(erased, run.positionOr(AudienceErasure.START, AudienceOffset.class));
            case CALLBACKS ->
                new Step(
                        callbacks
                                .erase(erased, run.positionOr(Ids.MIN, UUID.class))
                                .orElse(null),
                        false);
            case UNMATCHED_EVENTS -> scan("unmatched_event", run, erased.before(), ids -> events.erase(ids, erased));
            case REFUSED_FILES -> {
                files.erase(erased);
                yield new Step(null, false);
            }
        };
    }

    /** Moves on to the next people only when no delivery names the current ones. */
    private Step eraseDeliveries(ErasureBatch erased, int peopleDone) {
        List<UUID> found = deliveries.find(erased.tenant(), peopleAfter(peopleDone, erased));
        if (found.isEmpty()) {
            return toNextPeople(peopleDone, erased);
        }
        List<UUID> finished = deliveries.cancel(found);
        inboxes.delete(finished);
        receipts.eraseRawBodies(finished);
        deliveries.blank(finished);
        return new Step(peopleDone, finished.isEmpty());
    }

    private Step eraseRuns(ErasureBatch erased, int peopleDone) {
        // Asked first, or a digest could end between the two questions and be missed by both.
        boolean mustWait = runs.mustWait(erased);
        boolean found = runs.erase(erased.tenant(), peopleAfter(peopleDone, erased));
        return found || mustWait ? new Step(peopleDone, !found) : toNextPeople(peopleDone, erased);
    }

    private static List<ErasureBatch.Erasure> peopleAfter(int peopleDone, ErasureBatch erased) {
        return erased.erasures().stream()
                .skip(peopleDone)
                .limit(PEOPLE_PER_STEP)
                .toList();
    }

    private static Step toNextPeople(int peopleDone, ErasureBatch erased) {
        int done = peopleDone + PEOPLE_PER_STEP;
        return new Step(done < erased.erasures().size() ? done : null, false);
    }

    private Step eraseRequests(ErasureBatch erased, UUID after) {
        return new Step(requests.erase(erased, after).orElse(null), false);
    }

    private Step eraseAudiences(ErasureBatch erased, AudienceOffset after) {
        Optional<AudienceOffset> next = audiences.erase(erased, after);
        return new Step(next.orElse(null), next.equals(Optional.of(after)));
    }

    private Step scan(String table, ErasureRun run, UUID before, Consumer<List<UUID>> change) {
        List<UUID> ids = sweeps.nextIds(table, "id", run.positionOr(Ids.MIN, UUID.class), before, BATCH_SIZE);
        if (!ids.isEmpty()) {
            change.accept(ids);
        }
        return new Step(ids.size() == BATCH_SIZE ? ids.get(BATCH_SIZE - 1) : null, false);
    }
}
