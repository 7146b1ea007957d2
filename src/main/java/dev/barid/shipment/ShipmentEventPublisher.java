package dev.barid.shipment;

import static java.util.Objects.requireNonNullElse;

import dev.barid.callback.CallbackPublisher;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.ShipmentRules;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.notification.intake.InternalNotifications;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.ShipmentEvent;
import dev.barid.shipment.model.ShipmentRecipient;
import dev.barid.shipment.model.TrackingLinks;
import dev.barid.shipment.model.TrackingStatus;
import dev.barid.shipment.model.VisibleParcel;
import dev.barid.tabular.model.Column;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes a shipment event's callback and customer notification. Both commit with the change, so each is made once. */
@Component
class ShipmentEventPublisher {
    /** @param version orders one shipment's callbacks, which can arrive in any order */
    private record CallbackData(
            UUID shipmentId,
            int version,
            String trackingNumber,
            @Nullable String carrier,
            @Nullable String orderId,
            @Nullable String userId,
            Registration registration,
            @Nullable RegistrationReason registrationReason,
            List<CarrierDetail> missingDetails,
            @Nullable ShipmentStatus status,
            @Nullable String subStatus,
            @Nullable ShipmentStatus previousStatus,
            @Nullable LocalDate estimatedDelivery,
            @Nullable PromisedDelivery promisedBy,
            @Nullable Instant lastScanAt,
            URI trackingUrl,
            @Nullable UUID notificationId) {}

    private final Catalog catalog;
    private final CallbackPublisher callbacks;
    private final InternalNotifications notifications;
    private final FieldEncryptor encryptor;
    private final TrackingLinks links;
    private final Clock clock;

    ShipmentEventPublisher(
            Catalog catalog,
            CallbackPublisher callbacks,
            InternalNotifications notifications,
            FieldEncryptor encryptor,
            TrackingLinks links,
            Clock clock) {
        this.links = links;
        this.catalog = catalog;
        this.callbacks = callbacks;
        this.notifications = notifications;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    void publish(List<Shipment> shipments) {
        var events = new ArrayList<CallbackPublisher.Event>();
        for (Shipment shipment : shipments) {
            for (ShipmentEvent event : shipment.unpublishedEvents()) {
                Optional<UUID> notification =
                        catalog.tenant(shipment.tenant()).flatMap(tenant -> notifyRecipient(tenant, event));
                notification.ifPresent(shipment::addNotification);
                if (callbacks.isEnabledFor(shipment.tenant())) {
                    events.add(callbackOf(event, notification.orElse(null)));
                }
            }
        }
        callbacks.publish(events);
    }

    private Optional<UUID> notifyRecipient(Tenant tenant, ShipmentEvent event) {
        Shipment shipment = event.shipment();
        EncryptedRecipient stored = shipment.recipient();
        ShipmentRules rules = tenant.shipments();
        ShipmentEvent.Occasion occasion = event.occasion();
        if (stored == null || !occasion.isNewsForRecipient(clock.instant().minus(rules.firstStatusWindow()))) {
            return Optional.empty();
        }
        return Optional.ofNullable(rules.notifications().get(occasion.name()))
                .flatMap(catalog::type)
                .flatMap(type -> {
                    ShipmentRecipient recipient =
                            encryptor.decrypt(shipment.id(), stored.encrypted(), ShipmentRecipient.class);
                    // The request id drops repeats.
                    String requestId = "shipment-" + shipment.id() + "-" + occasion.name() + "-" + occasion.instance();
                    ZoneId zone = requireNonNullElse(recipient.contact().timeZone(), tenant.timeZone());
                    // A type's own default, such as the shop's page of orders, wins unless it is empty.
                    Params params = defaultsOf(shipment, recipient.params(), zone)
                            .only(name -> type.params()
                                    .defaults()
                                    .values()
                                    .getOrDefault(name, "")
                                    .equals(""))
                            .overriddenBy(recipient.params())
                            .overriddenBy(paramsOf(shipment, occasion, zone));
                    return notifications.send(tenant, type, requestId, recipient.contact(), params);
                });
    }

    /** A tenant may send its own link, name or estimate, also as a file's column, whose key has no underscores. */
    private Params defaultsOf(Shipment shipment, Params own, ZoneId zone) {
        var visible = new VisibleParcel(shipment.parcel(), shipment);
        var values = new HashMap<String, Object>();
        values.put("tracking_url", links.urlOf(shipment.id()).toString());
        Optional.ofNullable(visible.carrierTitle()).ifPresent(title -> values.put("carrier_name", title));
        visible.estimateOn(LocalDate.ofInstant(clock.instant(), zone)).ifPresent(days -> {
            values.put("estimated_delivery", days.to().toString());
            values.put("estimated_delivery_from", days.from().toString());
        });
        return new Params(values).only(name -> !own.values().containsKey(Column.normalize(name)));
    }

    private static Params paramsOf(Shipment shipment, ShipmentEvent.Occasion occasion, ZoneId zone) {
        var values = new HashMap<String, Object>(
                Map.of("tracking_number", shipment.parcel().number(), "status", occasion.name()));
        Optional.ofNullable(new VisibleParcel(shipment.parcel(), shipment).carrierName())
                .ifPresent(name -> values.put("carrier", name));
        Optional.ofNullable(shipment.orderId()).ifPresent(order -> values.put("order_id", order));
        Optional.ofNullable(shipment.promisedBy())
                .ifPresent(
                        promise -> values.put("promised_by", promise.dayIn(zone).toString()));
        return new Params(values);
    }

    private CallbackPublisher.Event callbackOf(ShipmentEvent event, @Nullable UUID notification) {
        Shipment shipment = event.shipment();
        var visible = new VisibleParcel(shipment.parcel(), shipment);
        Optional<TrackingStatus> tracking = Optional.ofNullable(event.tracking());
        ShipmentStatus status = tracking.map(TrackingStatus::status).orElse(null);
        return new CallbackPublisher.Event(
                shipment.tenant(),
                shipment.trafficClass(),
                "shipment." + event.occasion().name().toLowerCase(Locale.ROOT),
                new CallbackData(
                        shipment.id(),
                        event.version(),
                        shipment.parcel().number(),
                        visible.carrierName(),
                        shipment.orderId(),
                        shipment.userId(),
                        event.registration(),
                        visible.reason(),
                        visible.missingDetails(),
                        status,
                        tracking.map(TrackingStatus::subStatus).orElse(null),
                        event.previous(),
                        visible.estimate().map(DeliveryEstimate::to).orElse(null),
                        shipment.promisedBy(),
                        visible.lastScanAt(),
                        links.urlOf(shipment.id()),
                        notification));
    }
}
