package dev.barid.notification.delivery;

import dev.barid.dispatch.Isolation;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.policy.Ruling;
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
class Admission {
    private final NotificationStore notifications;
    private final Screening screening;
    private final LineStore lines;
    private final Editions editions;
    private final Ledger ledger;
    private final Clock clock;

    Admission(
            NotificationStore notifications,
            Screening screening,
            LineStore lines,
            Editions editions,
            Ledger ledger,
            Clock clock) {
        this.notifications = notifications;
        this.screening = screening;
        this.lines = lines;
        this.editions = editions;
        this.ledger = ledger;
        this.clock = clock;
    }

    List<Delivery> admit(List<Delivery> ready) {
        if (ready.isEmpty()) {
            return ready;
        }
        Map<UUID, Control> halted = notifications.halted(Delivery.notificationsOf(ready));
        Screening.Judge judge = screening.of(ready);
        Set<UUID> behindOthers = lines.behindOthers(ready);
        Instant now = clock.instant();
        return Isolation.keep(
                ready,
                delivery -> {
                    Origin origin = delivery.plan().origin();
                    Control control = halted.getOrDefault(origin.notificationId(), Control.ACTIVE);
                    Optional<Ruling> ruling = judge.rule(delivery, now);
                    if (control == Control.CANCELLED) {
                        delivery.cancel();
                    } else if (ruling.isPresent()) {
                        delivery.obey(ruling.get(), editions.of(origin).rules());
                    } else if (control == Control.PAUSED) {
                        delivery.park(StatusReason.PAUSED);
                    } else if (behindOthers.contains(delivery.id())) {
                        delivery.park(StatusReason.AWAITING_EARLIER);
                    }
                    return delivery.isReady();
                },
                ledger::setAside);
    }
}
