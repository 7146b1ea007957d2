package dev.barid.notification.intake;

import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Addressees;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.fanout.FanOut;
import dev.barid.platform.Ids;
import dev.barid.recipient.Contact;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Notifications that the hub raises itself. Nobody is there to be refused, so faulty parameters show in the deliveries. */
@Component
public class OwnNotifications {

    private final Editions editions;
    private final NotificationStore store;
    private final FanOut fanOut;
    private final Clock clock;

    OwnNotifications(Editions editions, NotificationStore store, FanOut fanOut, Clock clock) {
        this.editions = editions;
        this.store = store;
        this.fanOut = fanOut;
        this.clock = clock;
    }

    /**
     * In the caller's transaction. Empty if one with this request id was raised before.
     *
     * @param params the type takes those that it has
     */
    public Optional<UUID> raise(
            Tenant tenant, NotificationType type, String requestId, Contact recipient, Params params) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        int version = type.versions().lastKey();
        SendingRules rules = type.rules();
        var origin = new Origin(
                Ids.at(now),
                tenant.name(),
                rules.trafficClass(),
                editions.pin(type.edition(version, tenant)),
                false,
                now.plus(type.ttl()));
        Params defaults = type.params().defaults();
        boolean isFirst = store.insert(store.seal(
                new NotificationStore.Notification(origin, type.name(), version, requestId, "", now, Control.ACTIVE),
                type.params().openOf(defaults),
                new Addressees(
                        List.of(Member.of(1, recipient, params)), type.params().secretOf(defaults))));
        if (isFirst) {
            fanOut.start(origin, rules, 1);
        }
        return Optional.of(origin.notificationId()).filter(id -> isFirst);
    }
}
