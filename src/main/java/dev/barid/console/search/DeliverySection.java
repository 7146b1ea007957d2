package dev.barid.console.search;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.Badge;
import dev.barid.console.Fact;
import dev.barid.console.Masks;
import dev.barid.console.Outcome;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Tab;
import dev.barid.console.Visit;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.notification.Addressee;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.delivery.Plan;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.notification.status.DeliveryView;
import dev.barid.notification.status.NotificationSearch;
import dev.barid.notification.status.NotificationView;
import dev.barid.notification.status.Statuses;
import dev.barid.platform.Ids;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.Consents;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A notification's deliveries, and why each one did or did not arrive. */
@Component
class DeliverySection implements Section {
    private static final int SHOWN = 100;
    private static final int MOST_CONSENTS = 1_000;
    private static final Set<StatusReason> OF_CONSENT =
            EnumSet.of(StatusReason.OPTED_OUT, StatusReason.NOT_OPTED_IN, StatusReason.ENDPOINT_INACTIVE);

    private record DeliveryPage(
            DeliveryRow row,
            DeliveryView delivery,
            String verdict,
            List<String> pauses,
            boolean dead,
            List<Moment> moments,
            List<Moment> consent,
            List<Fact> facts) {}

    private record NotificationPage(
            NotificationView view,
            String tenant,
            Badge badge,
            Outcome outcome,
            List<DeliveryRow> deliveries,
            @Nullable DeliveryState only,
            @Nullable UUID next,
            List<Fact> facts) {}

    private final NotificationSearch search;
    private final DeliveryStore store;
    private final DeliveryLists rows;
    private final Statuses statuses;
    private final Consents consents;
    private final Holds holds;
    private final Accounts accounts;
    private final Catalog catalog;

    DeliverySection(
            NotificationSearch search,
            DeliveryStore store,
            DeliveryLists rows,
            Statuses statuses,
            Consents consents,
            Holds holds,
            Accounts accounts,
            Catalog catalog) {
        this.search = search;
        this.store = store;
        this.rows = rows;
        this.statuses = statuses;
        this.consents = consents;
        this.holds = holds;
        this.accounts = accounts;
        this.catalog = catalog;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get(
                "/deliveries/{id}",
                visit -> visit.page(
                        Tab.SEARCH,
                        "Delivery",
                        "delivery",
                        store.read(List.of(visit.idOf("delivery"))).stream()
                                .findFirst()
                                .flatMap(delivery -> catalog.tenant(
                                                delivery.plan().origin().tenant())
                                        .flatMap(tenant -> pageOf(tenant, delivery)))
                                .orElseThrow(() -> Problem.notFound("delivery"))));
        routes.get(
                "/notifications/{id}",
                visit -> visit.page(
                        Tab.SEARCH,
                        "Notification",
                        "notification",
                        search.notifications(List.of(visit.idOf("notification"))).stream()
                                .findFirst()
                                .flatMap(found -> catalog.tenant(found.tenant())
                                        .flatMap(tenant -> statuses.notification(tenant, found.id()))
                                        .map(view -> pageOf(visit, found.tenant(), view)))
                                .orElseThrow(() -> Problem.notFound("notification"))));
    }

    private Optional<DeliveryPage> pageOf(Tenant tenant, Delivery delivery) {
        DeliveryRow row = rows.of(delivery);
        return statuses.delivery(tenant, delivery.id())
                .map(detail -> new DeliveryPage(
                        row,
                        detail.delivery(),
                        DeliveryStory.verdictOn(delivery.state()),
                        delivery.state().isPending() ? pausesOn(delivery.plan()) : List.of(),
                        delivery.state() == DeliveryState.DEAD_LETTER,
                        DeliveryStory.of(detail),
                        OF_CONSENT.contains(delivery.reason()) ? consentOf(tenant, delivery.plan()) : List.of(),
                        Fact.list(
                                Fact.of("To", row.to()),
                                Fact.of("User", row.user()),
                                Fact.of("Tenant", row.tenant()),
                                Fact.of(
                                        "Lane",
                                        row.channel() + "." + detail.delivery().trafficClass()),
                                Fact.of("Reason", delivery.reason()),
                                Fact.of("Provider", detail.delivery().provider()),
                                Fact.of("Provider's id", delivery.providerMessageId()),
                                Fact.of("Expiry", delivery.plan().origin().expiresAt()),
                                Fact.of("Delivery id", delivery.id()))));
    }

    private List<String> pausesOn(Plan plan) {
        List<String> serving = accounts.serving(plan.channel(), plan.traffic()).stream()
                .map(Account::name)
                .toList();
        return serving.stream()
                .flatMap(account ->
                        holds
                                .on(new Hold.Reach(
                                        account,
                                        plan.origin().tenant(),
                                        plan.origin().trafficClass()))
                                .stream())
                .distinct()
                .map(hold -> (hold.reach().account() == null
                                ? "This work"
                                : "The account " + hold.reach().account()) + " is on hold: " + hold.reason() + ".")
                .toList();
    }

    private List<Moment> consentOf(Tenant tenant, Plan plan) {
        return rows.addresseeOf(plan).map(Addressee::contact).filter(Contact::namesAnyone).stream()
                .flatMap(contact ->
                        consents
                                .history(tenant, contact, new Page.Request(Ids.BEFORE_ALL, MOST_CONSENTS))
                                .data()
                                .stream())
                .map(DeliveryStory::of)
                .distinct()
                .toList();
    }

    private NotificationPage pageOf(Visit visit, String tenant, NotificationView view) {
        Optional<DeliveryState> only = visit.field("state", Values.oneOf(DeliveryState.class));
        Page<Delivery> page = store.ofNotification(
                view.notificationId(),
                only.map(EnumSet::of).orElse(EnumSet.allOf(DeliveryState.class)),
                new Page.Request(visit.field("after", Values::id).orElse(Ids.BEFORE_ALL), SHOWN));
        return new NotificationPage(
                view,
                tenant,
                Badge.of(view.state()),
                Outcome.from(view),
                page.map(rows::of).data(),
                only.orElse(null),
                page.nextCursor(),
                Fact.list(
                        Fact.of("Accepted", view.acceptedAt()),
                        Fact.of("Expiry", view.expireAt()),
                        Fact.of("Request id", Masks.userId(view.requestId())),
                        Fact.of("Notification id", view.notificationId())));
    }
}
