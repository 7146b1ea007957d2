package dev.barid.shipment;

import static java.util.Objects.requireNonNull;

import dev.barid.callback.Callbacks;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Params;
import dev.barid.catalog.ShipmentRules;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.notification.intake.OwnNotifications;
import dev.barid.platform.Names;
import dev.barid.platform.Vault;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells tenants and their customers of a change, in the transaction that makes it, and so exactly once. */
@Component
class Herald {

    /** @param version orders one shipment's events, which can arrive in any order */
    private record Change(
            UUID shipmentId,
            int version,
            String trackingNumber,
            @Nullable String carrier,
            @Nullable String orderId,
            @Nullable String userId,
            Registration registration,
            @Nullable RegistrationReason registrationReason,
            @Nullable ShipmentStatus status,
            @Nullable String subStatus,
            @Nullable ShipmentStatus previousStatus,
            @Nullable UUID notificationId) {}

    private final Catalog catalog;
    private final Callbacks callbacks;
    private final OwnNotifications notifications;
    private final Vault vault;
    private final Clock clock;

    Herald(Catalog catalog, Callbacks callbacks, OwnNotifications notifications, Vault vault, Clock clock) {
        this.catalog = catalog;
        this.callbacks = callbacks;
        this.notifications = notifications;
        this.vault = vault;
        this.clock = clock;
    }

    void announce(Collection<Parcel> parcels) {
        var events = new ArrayList<Callbacks.Event>();
        for (Parcel parcel : parcels) {
            for (News news : parcel.followers.stream()
                    .flatMap(shipment -> shipment.news.stream())
                    .toList()) {
                Optional<UUID> notification =
                        catalog.tenant(news.shipment().tenant).flatMap(tenant -> tellRecipient(tenant, parcel, news));
                notification.ifPresent(news.shipment()::notifiedBy);
                if (callbacks.areWantedBy(news.shipment().tenant)) {
                    events.add(eventOf(parcel, news, notification.orElse(null)));
                }
            }
        }
        callbacks.add(events);
    }

    private Optional<UUID> tellRecipient(Tenant tenant, Parcel parcel, News news) {
        Shipment shipment = news.shipment();
        SealedRecipient sealed = shipment.recipient;
        ShipmentRules rules = tenant.shipments();
        if (sealed == null || !news.concernsRecipient(clock.instant().minus(rules.newsWindow()))) {
            return Optional.empty();
        }
        Whereabouts whereabouts = requireNonNull(news.whereabouts());
        return Optional.ofNullable(rules.notifications().get(whereabouts.status()))
                .flatMap(catalog::type)
                .flatMap(type -> {
                    Recipient recipient = vault.open(shipment.id, sealed.sealed(), Recipient.class);
                    // A parcel arrives once. Any other status is news again only with a new scan behind it.
                    String occasion = whereabouts.status() == ShipmentStatus.DELIVERED
                            ? parcel.key.number()
                            : String.valueOf(whereabouts.statusAt());
                    String requestId = "shipment-" + shipment.id + "-" + whereabouts.status() + "-" + occasion;
                    return notifications.raise(
                            tenant,
                            type,
                            requestId,
                            recipient.contact(),
                            recipient.params().and(paramsOf(parcel, shipment, whereabouts)));
                });
    }

    private static Params paramsOf(Parcel parcel, Shipment shipment, Whereabouts whereabouts) {
        var values = new HashMap<String, Object>(
                Map.of("tracking_number", parcel.key.number(), "status", String.valueOf(whereabouts.status())));
        Optional.ofNullable(parcel.carrierNameFor(shipment)).ifPresent(name -> values.put("carrier", name));
        Optional.ofNullable(shipment.orderId).ifPresent(order -> values.put("order_id", order));
        return new Params(values);
    }

    private static Callbacks.Event eventOf(Parcel parcel, News news, @Nullable UUID notification) {
        Shipment shipment = news.shipment();
        Optional<Whereabouts> whereabouts = Optional.ofNullable(news.whereabouts());
        ShipmentStatus status = whereabouts.map(Whereabouts::status).orElse(null);
        return new Callbacks.Event(
                shipment.tenant,
                shipment.trafficClass,
                "shipment." + Names.of(news.ofStatus() ? requireNonNull(status) : news.registration()),
                new Change(
                        shipment.id,
                        news.version(),
                        parcel.key.number(),
                        parcel.carrierNameFor(shipment),
                        shipment.orderId,
                        shipment.recipient == null ? null : shipment.recipient.userId(),
                        news.registration(),
                        parcel.reasonFor(shipment),
                        status,
                        whereabouts.map(Whereabouts::subStatus).orElse(null),
                        news.previous(),
                        notification));
    }
}
