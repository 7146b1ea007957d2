package dev.barid.delivery;

import dev.barid.callback.CallbackPublisher;
import dev.barid.catalog.Channel;
import dev.barid.infra.EnumNames;
import dev.barid.infra.trace.Tracing;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.TypeSnapshotStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells tenants what became of their deliveries. A claim or a retry is no event. */
@Component
class DeliveryEventPublisher {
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

    private final CallbackPublisher callbacks;
    private final NotificationStore notifications;
    private final TypeSnapshotStore snapshots;
    private final Tracing tracing;

    DeliveryEventPublisher(
            CallbackPublisher callbacks,
            NotificationStore notifications,
            TypeSnapshotStore snapshots,
            Tracing tracing) {
        this.callbacks = callbacks;
        this.notifications = notifications;
        this.snapshots = snapshots;
        this.tracing = tracing;
    }

    /** Before they are written, as it counts their versions up. */
    void announce(List<Delivery> news) {
        var wanted = new ArrayList<Delivery>();
        String tenant = null;
        boolean hasCallbacks = false;
        for (Delivery delivery : news) {
            delivery.version++;
            if (!delivery.plan().header().tenant().equals(tenant)) {
                tenant = delivery.plan().header().tenant();
                hasCallbacks = callbacks.isEnabledFor(tenant);
            }
            if (hasCallbacks) {
                wanted.add(delivery);
            }
        }
        if (!wanted.isEmpty()) {
            publish(wanted);
        }
    }

    private void publish(List<Delivery> deliveries) {
        var requestIds = new HashMap<UUID, String>();
        var traced = new HashMap<UUID, String>();
        if (tracing.isOn()) {
            for (Notification notification : notifications.find(Delivery.notificationsOf(deliveries))) {
                requestIds.put(notification.id(), notification.requestId());
                // A campaign's callbacks would swamp its trace.
                traced.put(notification.id(), notification.header().campaign() ? null : notification.traceparent());
            }
        } else {
            requestIds.putAll(notifications.requestIds(Delivery.notificationsOf(deliveries)));
        }
        callbacks.publish(deliveries.stream()
                .map(delivery -> eventOf(delivery, requestIds, traced))
                .toList());
    }

    private CallbackPublisher.Event eventOf(Delivery delivery, Map<UUID, String> requestIds, Map<UUID, String> traced) {
        DeliveryPlan plan = delivery.plan();
        NotificationHeader header = plan.header();
        return new CallbackPublisher.Event(
                header.tenant(),
                header.trafficClass(),
                "delivery." + EnumNames.of(delivery.state),
                new Change(
                        plan.id(),
                        delivery.version,
                        delivery.state,
                        delivery.reason,
                        header.notificationId(),
                        requestIds.get(header.notificationId()),
                        snapshots.of(header).rules().type(),
                        plan.row(),
                        plan.userId(),
                        plan.channel(),
                        delivery.claim().map(Claim::account).orElse(null),
                        delivery.providerMessageId,
                        plan.fallbackOf(),
                        delivery.fallbackId),
                traced.get(header.notificationId()));
    }
}
