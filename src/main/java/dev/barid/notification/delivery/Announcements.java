package dev.barid.notification.delivery;

import dev.barid.callback.Callbacks;
import dev.barid.catalog.Channel;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.platform.Names;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells tenants what became of their deliveries. The way through the lanes, and each retry, is no news. */
@Component
class Announcements {
    /** @param version orders one delivery's events, which can arrive in any order */
    private record Change(
            UUID deliveryId,
            int version,
            DeliveryState state,
            @Nullable StatusReason statusReason,
            UUID notificationId,
            @Nullable String requestId,
            String notificationType,
            int row,
            @Nullable String userId,
            Channel channel,
            @Nullable String provider,
            @Nullable String providerMessageId,
            @Nullable UUID fallbackOf,
            @Nullable UUID fallbackId) {}

    private final Callbacks callbacks;
    private final NotificationStore notifications;
    private final Editions editions;

    Announcements(Callbacks callbacks, NotificationStore notifications, Editions editions) {
        this.callbacks = callbacks;
        this.notifications = notifications;
        this.editions = editions;
    }

    /** Before they are written, as it counts their versions up. */
    void announce(List<Delivery> deliveries) {
        List<Delivery> changed = deliveries.stream().filter(Delivery::hasNews).toList();
        changed.forEach(delivery -> delivery.version++);
        List<Delivery> wanted = changed.stream()
                .filter(delivery ->
                        callbacks.areWantedBy(delivery.plan().origin().tenant()))
                .toList();
        if (!wanted.isEmpty()) {
            Map<UUID, String> requestIds = notifications.requestIds(Delivery.notificationsOf(wanted));
            callbacks.add(wanted.stream()
                    .map(delivery -> eventOf(delivery, requestIds))
                    .toList());
        }
    }

    private Callbacks.Event eventOf(Delivery delivery, Map<UUID, String> requestIds) {
        Plan plan = delivery.plan();
        Origin origin = plan.origin();
        return new Callbacks.Event(
                origin.tenant(),
                origin.trafficClass(),
                "delivery." + Names.of(delivery.state),
                new Change(
                        plan.id(),
                        delivery.version,
                        delivery.state,
                        delivery.reason,
                        origin.notificationId(),
                        requestIds.get(origin.notificationId()),
                        editions.of(origin).rules().type(),
                        plan.row(),
                        plan.userId(),
                        plan.channel(),
                        delivery.claim().map(Claim::account).orElse(null),
                        delivery.providerMessageId,
                        plan.fallbackOf(),
                        delivery.fallbackId));
    }
}
