package dev.barid.console.pages.search;

import dev.barid.account.Accounts;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Fact;
import dev.barid.console.view.Masking;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.status.DeliveryView;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentService;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** A notification's deliveries, and why each one did or did not arrive. */
@Component
class DeliveryPages implements ConsolePage {
    private static final int SHOWN = 100;
    private static final int MAX_CONSENT_EVENTS = 1_000;
    private static final Set<StatusReason> CONSENT_REASONS =
            EnumSet.of(StatusReason.OPTED_OUT, StatusReason.NOT_OPTED_IN, StatusReason.ENDPOINT_INACTIVE);

    private record DeliveryModel(
            DeliveryRow row,
            DeliveryView delivery,
            String verdict,
            List<String> pauses,
            boolean dead,
            List<TimelineEntry> timeline,
            List<TimelineEntry> consent,
            List<Fact> facts) {}

    private record NotificationModel(
            NotificationView view,
            String tenant,
            Badge badge,
            OutcomeSummary outcome,
            List<DeliveryRow> deliveries,
            @Nullable DeliveryState only,
            @Nullable UUID next,
            List<Fact> facts) {}

    private final NotificationSearchStore search;
    private final DeliveryStore store;
    private final DeliveryRowReader rows;
    private final NotificationStatusService statuses;
    private final ConsentService consents;
    private final Pauses pauses;
    private final Accounts accounts;
    private final Catalog catalog;

    DeliveryPages(
            NotificationSearchStore search,
            DeliveryStore store,
            DeliveryRowReader rows,
            NotificationStatusService statuses,
            ConsentService consents,
            Pauses pauses,
            Accounts accounts,
            Catalog catalog) {
        this.search = search;
        this.store = store;
        this.rows = rows;
        this.statuses = statuses;
        this.consents = consents;
        this.pauses = pauses;
        this.accounts = accounts;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/deliveries/{id}", this::showDelivery);
        routes.get("/notifications/{id}", this::showNotification);
    }

    private ServerResponse showDelivery(ConsoleRequest request) {
        return store.read(List.of(request.pathId("delivery"))).stream()
                .findFirst()
                .flatMap(delivery ->
                        catalog.tenant(delivery.plan().header().tenant()).flatMap(tenant -> modelOf(tenant, delivery)))
                .map(model -> request.page(Tab.SEARCH, "Delivery", "delivery", model))
                .orElseThrow(() -> Problem.notFound("delivery"));
    }

    private ServerResponse showNotification(ConsoleRequest request) {
        return search.notifications(List.of(request.pathId("notification"))).stream()
                .findFirst()
                .flatMap(found -> catalog.tenant(found.tenant())
                        .flatMap(tenant -> statuses.notification(tenant, found.id()))
                        .map(view -> modelOf(request, found.tenant(), view)))
                .map(model -> request.page(Tab.SEARCH, "Notification", "notification", model))
                .orElseThrow(() -> Problem.notFound("notification"));
    }

    private Optional<DeliveryModel> modelOf(Tenant tenant, Delivery delivery) {
        DeliveryRow row = rows.of(delivery);
        return statuses.delivery(tenant, delivery.id())
                .map(detail -> new DeliveryModel(
                        row,
                        detail.delivery(),
                        DeliveryTimeline.headline(delivery.state()),
                        delivery.state().isPending() ? pausesOn(delivery.plan()) : List.of(),
                        delivery.state() == DeliveryState.DEAD_LETTER,
                        DeliveryTimeline.of(detail),
                        CONSENT_REASONS.contains(delivery.reason()) ? consentOf(tenant, delivery.plan()) : List.of(),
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
                                Fact.of("Expiry", delivery.plan().header().expiresAt()),
                                Fact.of("Delivery id", delivery.id()))));
    }

    private List<String> pausesOn(DeliveryPlan plan) {
        NotificationHeader header = plan.header();
        return accounts.serving(plan.channel(), plan.traffic()).stream()
                .map(account -> new Pause.Scope(account.name(), header.tenant(), header.trafficClass()))
                .flatMap(scope -> pauses.on(scope).stream())
                .distinct()
                .map(pause -> (pause.scope().account() == null
                                ? "This work"
                                : "The account " + pause.scope().account()) + " is on hold: " + pause.reason() + ".")
                .toList();
    }

    private List<TimelineEntry> consentOf(Tenant tenant, DeliveryPlan plan) {
        var all = new Page.Request(Ids.MIN, MAX_CONSENT_EVENTS);
        return rows.addresseeOf(plan).map(Addressee::contact).filter(Contact::identifiesAnyone).stream()
                .flatMap(contact -> consents.history(tenant, contact, all).data().stream())
                .map(DeliveryTimeline::of)
                .distinct()
                .toList();
    }

    private NotificationModel modelOf(ConsoleRequest request, String tenant, NotificationView view) {
        Optional<DeliveryState> only = request.field("state", Parsers.oneOf(DeliveryState.class));
        Page<Delivery> page = store.ofNotification(
                view.notificationId(),
                only.map(EnumSet::of).orElse(EnumSet.allOf(DeliveryState.class)),
                new Page.Request(request.field("after", Parsers::id).orElse(Ids.MIN), SHOWN));
        return new NotificationModel(
                view,
                tenant,
                Badge.of(view.state()),
                OutcomeSummary.from(view),
                page.map(rows::of).data(),
                only.orElse(null),
                page.nextCursor(),
                Fact.list(
                        Fact.of("Accepted", view.acceptedAt()),
                        Fact.of("Expiry", view.expireAt()),
                        Fact.of("Request id", Masking.userId(view.requestId())),
                        Fact.of("Notification id", view.notificationId())));
    }
}
