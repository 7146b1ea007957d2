package dev.barid.delivery;

import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.policy.PolicyDecision;
import dev.barid.queue.FailureIsolation;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Decides, under the lane's lock, which ready deliveries may enter it. The others are stopped or told to wait. */
@Component
class DispatchPolicyCheck {
    private final NotificationStore notifications;
    private final PolicyInputs policyInputs;
    private final OrderingStore lines;
    private final TypeSnapshotStore snapshots;
    private final DeliveryUnitOfWork unitOfWork;
    private final Clock clock;

    DispatchPolicyCheck(
            NotificationStore notifications,
            PolicyInputs policyInputs,
            OrderingStore lines,
            TypeSnapshotStore snapshots,
            DeliveryUnitOfWork unitOfWork,
            Clock clock) {
        this.notifications = notifications;
        this.policyInputs = policyInputs;
        this.lines = lines;
        this.snapshots = snapshots;
        this.unitOfWork = unitOfWork;
        this.clock = clock;
    }

    List<Delivery> admit(List<Delivery> ready) {
        if (ready.isEmpty()) {
            return ready;
        }
        Map<UUID, ControlState> halted = notifications.pausedOrCancelled(Delivery.notificationsOf(ready));
        PolicyInputs.Judge judge = policyInputs.of(ready);
        Set<UUID> behindOthers = lines.behindOthers(ready);
        Instant now = clock.instant();
        return FailureIsolation.filter(
                ready,
                delivery -> {
                    NotificationHeader header = delivery.plan().header();
                    ControlState control = halted.getOrDefault(header.notificationId(), ControlState.ACTIVE);
                    Optional<PolicyDecision> ruling = judge.rule(delivery, now);
                    if (control == ControlState.CANCELLED) {
                        delivery.cancel();
                    } else if (ruling.isPresent()) {
                        delivery.obey(ruling.get(), snapshots.of(header).rules());
                    } else if (control == ControlState.PAUSED) {
                        delivery.park(StatusReason.PAUSED);
                    } else if (behindOthers.contains(delivery.id())) {
                        delivery.park(StatusReason.AWAITING_EARLIER);
                    }
                    return delivery.isReady();
                },
                unitOfWork::setAside);
    }
}
