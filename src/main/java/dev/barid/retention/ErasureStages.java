package dev.barid.retention;

import dev.barid.callback.StoredCallbacks;
import dev.barid.imports.drop.RefusedFiles;
import dev.barid.inbox.Inboxes;
import dev.barid.notification.UnsplitRequests;
import dev.barid.notification.audience.AudienceErasure;
import dev.barid.notification.audience.Place;
import dev.barid.notification.delivery.DeliveryErasure;
import dev.barid.notification.receipt.RawReceipts;
import dev.barid.platform.Ids;
import dev.barid.recipient.erasure.Erased;
import dev.barid.webhook.KeptEvents;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a round does to each kind of data, a set at a time, in the caller's transaction. */
@Component
class ErasureStages {

    private static final int PEOPLE_AT_ONCE = 100;
    private static final int SET_SIZE = 500;

    /** @param position to go on from; null at the stage's end */
    record Step(@Nullable Object position, boolean waits) {

        static Step to(Optional<?> position) {
            return new Step(position.orElse(null), false);
        }
    }

    private final DeliveryErasure deliveries;
    private final RawReceipts receipts;
    private final Inboxes inboxes;
    private final UnsplitRequests requests;
    private final AudienceErasure audiences;
    private final StoredCallbacks callbacks;
    private final KeptEvents events;
    private final RefusedFiles files;
    private final SweepStore tables;

    ErasureStages(
            DeliveryErasure deliveries,
            RawReceipts receipts,
            Inboxes inboxes,
            UnsplitRequests requests,
            AudienceErasure audiences,
            StoredCallbacks callbacks,
            KeptEvents events,
            RefusedFiles files,
            SweepStore tables) {
        this.deliveries = deliveries;
        this.receipts = receipts;
        this.inboxes = inboxes;
        this.requests = requests;
        this.audiences = audiences;
        this.callbacks = callbacks;
        this.events = events;
        this.files = files;
        this.tables = tables;
    }

    Step step(Round round, Erased erased) {
        return switch (round.stage()) {
            case DELIVERIES, LATE_DELIVERIES -> inDeliveries(erased, round.positionOr(0, Integer.class));
            case REQUESTS -> Step.to(requests.erase(erased, round.positionOr(Ids.BEFORE_ALL, UUID.class)));
            case AUDIENCES -> inAudiences(erased, round.positionOr(AudienceErasure.START, Place.class));
            case CALLBACKS ->
                along(Keys.CALLBACKS, round, Ids.AFTER_ALL, ids -> {
                    callbacks.forgetUsers(ids, erased.tenant(), erased::reachesUser);
                    callbacks.removeReplies(ids, erased.tenant(), erased::reachesAddress);
                });
            case UNMATCHED_EVENTS ->
                along(
                        Keys.UNMATCHED_EVENTS,
                        round,
                        erased.before(),
                        ids -> events.forgetAddresses(ids, erased::reachesAddress));
            case REFUSED_FILES -> {
                files.erase(erased);
                yield Step.to(Optional.empty());
            }
        };
    }

    /** Stays with the same people until no delivery names them. */
    private Step inDeliveries(Erased erased, int peopleDone) {
        List<Erased.Erasure> people = erased.erasures().stream()
                .skip(peopleDone)
                .limit(PEOPLE_AT_ONCE)
                .toList();
        List<UUID> found = deliveries.find(erased.tenant(), people);
        if (found.isEmpty()) {
            return Step.to(Optional.of(peopleDone + people.size())
                    .filter(done -> done < erased.erasures().size()));
        }
        List<UUID> ended = deliveries.cancel(found);
        inboxes.remove(ended);
        receipts.forget(ended);
        deliveries.blank(ended);
        return new Step(peopleDone, ended.isEmpty());
    }

    private Step inAudiences(Erased erased, Place after) {
        Optional<Place> next = audiences.erase(erased, after);
        return new Step(next.orElse(null), next.equals(Optional.of(after)));
    }

    private Step along(Keys keys, Round round, UUID before, Consumer<List<UUID>> change) {
        List<UUID> ids = tables.next(keys, round.positionOr(Ids.BEFORE_ALL, UUID.class), before, SET_SIZE);
        if (!ids.isEmpty()) {
            change.accept(ids);
        }
        return new Step(ids.size() == SET_SIZE ? ids.get(SET_SIZE - 1) : null, false);
    }
}
