package dev.barid.delivery;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.NotificationStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Carries a cancellation, a resumption or a campaign's expiry to its deliveries, newest first, a set for each entry of the
 * outbox. The first entry names the notification, and each further entry names the last delivery that was reached.
 */
@Component
public class ControlPropagation implements OutboxHandler {
    private static final int SET_SIZE = 2_000;

    private final DeliveryUnitOfWork unitOfWork;
    private final Database database;
    private final Clock clock;
    private final DeliveryStore deliveries;
    private final OutboxEntries outbox;
    private final NotificationStore notifications;
    private final DeliveryRangeStore ranges;

    ControlPropagation(
            DeliveryUnitOfWork unitOfWork,
            Database database,
            Clock clock,
            DeliveryStore deliveries,
            OutboxEntries outbox,
            NotificationStore notifications,
            DeliveryRangeStore ranges) {
        this.ranges = ranges;
        this.notifications = notifications;
        this.outbox = outbox;
        this.deliveries = deliveries;
        this.unitOfWork = unitOfWork;
        this.database = database;
        this.clock = clock;
    }

    /** In the transaction that changes the notification. */
    public void begin(NotificationHeader header) {
        continueAfter(header, header.notificationId());
    }

    /** For campaigns that have made all their deliveries. One timer for each saves an index entry for every delivery. */
    public void beginAtExpiry(List<NotificationHeader> campaigns) {
        outbox.addTimers(campaigns.stream()
                .map(header -> new OutboxEntries.Timer(
                        NotificationLanes.control(header.trafficClass()),
                        header.tenant(),
                        header.notificationId(),
                        SET_SIZE,
                        header.expiresAt()))
                .toList());
    }

    /** Reaches the newest set ahead of the outbox, in a transaction of its own. */
    public void reachNewest(Pool pool, UUID notificationId) {
        database.runInTransaction(pool, () -> reachSet(notificationId, Ids.MAX));
    }

    /** For a request, whose deliveries are few. All that can be stopped have work, so history is not asked. */
    public boolean hasAnyToStop(UUID notificationId) {
        return deliveries.readReachable(ranges.withWork(notificationId, false, Ids.MAX, Integer.MAX_VALUE)).stream()
                .anyMatch(delivery -> delivery.state.isPending() || delivery.state == DeliveryState.DEAD_LETTER);
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(NotificationLanes::control).toList();
    }

    @Override
    public String step() {
        return "cancel-resume-or-expire-deliveries";
    }

    @Override
    public void process(List<UUID> subjects) {
        for (UUID subject : subjects) {
            List<Delivery> last = deliveries.read(List.of(subject));
            List<Delivery> set = last.isEmpty()
                    ? reachSet(subject, Ids.MAX)
                    : reachSet(last.get(0).plan().header().notificationId(), subject);
            if (!set.isEmpty()) {
                continueAfter(set.get(0).plan().header(), set.get(0).id());
            }
        }
    }

    private void continueAfter(NotificationHeader header, UUID subject) {
        outbox.addOne(NotificationLanes.control(header.trafficClass()), header.tenant(), subject, SET_SIZE);
    }

    /** Applies the notification's present state. Returns the set, oldest first, if older deliveries may be left. */
    private List<Delivery> reachSet(UUID notificationId, UUID before) {
        ControlState control =
                notifications.pausedOrCancelled(List.of(notificationId)).get(notificationId);
        Instant now = clock.instant();
        List<UUID> ids = ranges.withWork(notificationId, control != ControlState.CANCELLED, before, SET_SIZE);
        List<Delivery> set = deliveries.lockReachable(ids);
        var affected = new ArrayList<Delivery>();
        for (Delivery delivery : set) {
            if (control == ControlState.CANCELLED && delivery.state.canStillBeStopped()) {
                delivery.stop(StatusReason.CANCELLED);
                affected.add(delivery);
            } else if (delivery.isReady() && delivery.hasExpired(now)) {
                delivery.stop(StatusReason.EXPIRED);
                affected.add(delivery);
            } else if (control == null && delivery.isParked() && delivery.reason == StatusReason.PAUSED) {
                delivery.wake(now);
                affected.add(delivery);
            }
        }
        unitOfWork.save(affected);
        return ids.size() < SET_SIZE ? List.of() : set;
    }
}
