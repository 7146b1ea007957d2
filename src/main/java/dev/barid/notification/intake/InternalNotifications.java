package dev.barid.notification.intake;

import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.fanout.FanOut;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.Contact;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Sends the notifications that the hub triggers itself, such as shipment updates. There is no caller to refuse, so
 * invalid parameters show as suppressed deliveries.
 */
@Component
public class InternalNotifications {
    private final TypeSnapshotStore snapshots;
    private final NotificationStore store;
    private final RenderCheckFactory renderChecks;
    private final FanOut fanOut;
    private final Clock clock;

    InternalNotifications(
            TypeSnapshotStore snapshots,
            NotificationStore store,
            RenderCheckFactory renderChecks,
            FanOut fanOut,
            Clock clock) {
        this.snapshots = snapshots;
        this.store = store;
        this.renderChecks = renderChecks;
        this.fanOut = fanOut;
        this.clock = clock;
    }

    /**
     * Joins the caller's transaction. Returns empty if the request id was used before.
     *
     * @param params values for the type's parameters; others are ignored
     */
    public Optional<UUID> send(
            Tenant tenant, NotificationType type, String requestId, Contact recipient, Params params) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        int version = type.versions().lastKey();
        TypeSnapshot snapshot = type.snapshot(version, tenant);
        var header = snapshots.newHeader(tenant, snapshot, now, false, now.plus(type.lifetime()));
        FanOut.Request request = fanOut.prepare(
                new Notification(header, type.name(), version, requestId, "", now, ControlState.ACTIVE),
                renderChecks.of(tenant.name(), snapshot, type.params().defaults()),
                List.of(AudienceMember.of(1, recipient, params)),
                null);
        if (!store.insert(request.row())) {
            return Optional.empty();
        }
        fanOut.start(List.of(request));
        return Optional.of(header.notificationId());
    }
}
