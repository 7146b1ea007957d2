package dev.barid.console.pages.search;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.parcels.ShipmentRow;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.search.DeliverySearchStore;
import dev.barid.infra.Ids;
import dev.barid.infra.input.BadValue;
import dev.barid.notification.status.FanOutBacklog;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.recipient.IdentityHasher;
import dev.barid.shipment.view.ShipmentSearch;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** One search box for every kind of key. The text may be an address, so it is posted, and URLs hold it only encrypted. */
@Component
class SearchPage implements ConsolePage {
    private static final int MAX_RESULTS = 50;
    private static final int MAX_LENGTH = 320;

    /** @param waiting the requests that no search can find by their recipients yet */
    record Results(
            String shown,
            List<PersonRow> people,
            List<NotificationRow> notifications,
            List<DeliveryRow> deliveries,
            List<ShipmentRow> shipments,
            FanOutBacklog.@Nullable Waiting waiting) {
        boolean none() {
            return people.isEmpty() && notifications.isEmpty() && deliveries.isEmpty() && shipments.isEmpty();
        }

        boolean truncated() {
            return deliveries.size() >= MAX_RESULTS || shipments.size() >= MAX_RESULTS;
        }
    }

    record PersonRow(Person person, String key) {}

    record NotificationRow(NotificationSearchStore.Found found, Instant at) {}

    private final NotificationSearchStore notifications;
    private final DeliverySearchStore deliveries;
    private final ShipmentSearch shipments;
    private final PeopleFinder people;
    private final FanOutBacklog backlog;
    private final DeliveryRowReader rows;
    private final IdentityHasher hasher;
    private final Catalog catalog;
    private final UrlTokens tokens;

    SearchPage(
            NotificationSearchStore notifications,
            DeliverySearchStore deliveries,
            ShipmentSearch shipments,
            PeopleFinder people,
            FanOutBacklog backlog,
            DeliveryRowReader rows,
            IdentityHasher hasher,
            Catalog catalog,
            UrlTokens tokens) {
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.shipments = shipments;
        this.people = people;
        this.backlog = backlog;
        this.rows = rows;
        this.hasher = hasher;
        this.catalog = catalog;
        this.tokens = tokens;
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
        // Read first, so that a request which is split meanwhile is either counted here or found below.
        Optional<FanOutBacklog.Waiting> waiting = backlog.of(tenants);
        List<String> hashes = query.addresses().stream()
                .map(hasher::ofSpellings)
                .flatMap(List::stream)
                .toList();
        List<UUID> ids = query.id().stream().toList();
        var foundNotifications = Stream.concat(
                notifications.notifications(ids).stream(), notifications.withRequestId(tenants, text).stream());
        List<Delivery> foundDeliveries =
                rows.newestFirst(Stream.concat(ids.stream(), deliveries.matching(text, hashes, MAX_RESULTS).stream())
                        .toList());
        List<ShipmentSearch.Found> foundShipments = Stream.concat(
                        query.id().flatMap(shipments::withId).stream(),
                        shipments.matching(tenants, text, query.trackingNumber(), hashes, MAX_RESULTS).stream())
                .toList();
        return new Results(
                query.shown(),
                people.find(query, foundDeliveries, foundShipments).stream()
                        .map(person -> new PersonRow(person, tokens.of(person)))
                        .toList(),
                foundNotifications
                        .distinct()
                        .map(found -> new NotificationRow(found, Ids.timeOf(found.id())))
                        .toList(),
                rows.of(foundDeliveries),
                foundShipments.stream().map(ShipmentRow::from).toList(),
                waiting.orElse(null));
    }

    private String encrypt(String text) {
        BadValue.check(text.length() <= MAX_LENGTH, "is longer than anything that can be found");
        return tokens.ofSearch(text);
    }

    private String decrypt(String token) {
        return tokens.readSearch(token)
                .orElseThrow(() -> new BadValue("is no search that this hub can read; search again"));
    }
}
