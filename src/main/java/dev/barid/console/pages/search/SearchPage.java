package dev.barid.console.pages.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.parcels.ShipmentRow;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.BadValue;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.recipient.IdentityHasher;
import dev.barid.shipment.view.ShipmentSearch;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** One search box for every kind of key. The text may be an address, so it is posted, and URLs hold it only encrypted. */
@Component
class SearchPage implements ConsolePage {
    private static final int MAX_RESULTS = 50;
    private static final int MAX_LENGTH = 320;
    private static final UUID ENCRYPTION_CONTEXT = UUID.nameUUIDFromBytes("console search".getBytes(UTF_8));

    record Results(
            String shown,
            List<NotificationRow> notifications,
            List<DeliveryRow> deliveries,
            List<ShipmentRow> shipments) {
        boolean none() {
            return notifications.isEmpty() && deliveries.isEmpty() && shipments.isEmpty();
        }

        boolean truncated() {
            return deliveries.size() >= MAX_RESULTS || shipments.size() >= MAX_RESULTS;
        }
    }

    record NotificationRow(NotificationSearchStore.Found found, Instant at) {}

    private final NotificationSearchStore notifications;
    private final ShipmentSearch shipments;
    private final DeliveryRowReader deliveries;
    private final IdentityHasher hasher;
    private final Catalog catalog;
    private final FieldEncryptor encryptor;

    SearchPage(
            NotificationSearchStore notifications,
            ShipmentSearch shipments,
            DeliveryRowReader deliveries,
            IdentityHasher hasher,
            Catalog catalog,
            FieldEncryptor encryptor) {
        this.notifications = notifications;
        this.shipments = shipments;
        this.deliveries = deliveries;
        this.hasher = hasher;
        this.catalog = catalog;
        this.encryptor = encryptor;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post("/search", request -> {
            Optional<String> token = request.field("text", this::encrypt);
            return request.redirect(token.isPresent() ? "/search?for=" + token.get() : "/search");
        });
        routes.get("/search", request -> {
            Collection<Tenant> tenants = catalog.tenants().values();
            Map<String, Results> model = request.field("for", this::decrypt)
                    .map(text -> Map.of("results", find(SearchQuery.of(text, tenants))))
                    .orElse(Map.of());
            return request.page(Tab.SEARCH, "Search", "search", model);
        });
    }

    private Results find(SearchQuery query) {
        String text = query.text();
        Set<String> tenants = catalog.tenants().keySet();
        List<String> hashes = query.addresses().stream()
                .map(hasher::ofSpellings)
                .flatMap(List::stream)
                .toList();
        List<UUID> ids = query.id().stream().toList();
        var foundNotifications = Stream.concat(
                notifications.notifications(ids).stream(), notifications.withRequestId(tenants, text).stream());
        var deliveryIds = Stream.concat(ids.stream(), notifications.deliveries(text, hashes, MAX_RESULTS).stream());
        var foundShipments = Stream.concat(
                query.id().flatMap(shipments::withId).stream(),
                shipments.matching(tenants, text, query.trackingNumber(), hashes, MAX_RESULTS).stream());
        return new Results(
                query.shown(),
                foundNotifications
                        .distinct()
                        .map(found -> new NotificationRow(found, Ids.timeOf(found.id())))
                        .toList(),
                deliveries.withIds(deliveryIds.toList()),
                foundShipments.map(ShipmentRow::from).toList());
    }

    private String encrypt(String text) {
        BadValue.check(text.length() <= MAX_LENGTH, "is longer than anything that can be found");
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(encryptor.encrypt(ENCRYPTION_CONTEXT, text).bytes());
    }

    private String decrypt(String token) {
        try {
            return encryptor.decrypt(
                    ENCRYPTION_CONTEXT, new Encrypted(Base64.getUrlDecoder().decode(token)), String.class);
        } catch (RuntimeException damaged) {
            throw new BadValue("is no search that this hub can read; search again");
        }
    }
}
