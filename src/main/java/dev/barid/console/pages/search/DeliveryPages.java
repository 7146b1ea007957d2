package dev.barid.console.pages.search;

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
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryListStore;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryPlanner;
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
import dev.barid.workflow.view.RunView;
import dev.barid.workflow.view.RunViews;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** A notification's deliveries, and why each one did or did not arrive. */
@Component
class DeliveryPages implements ConsolePage {
    private static final int SHOWN = 100;
    private static final int SHOWN_RUNS = 10;
    private static final int MAX_CONSENT_EVENTS = 1_000;
    private static final Set<StatusReason> CONSENT_REASONS =
            EnumSet.of(StatusReason.OPTED_OUT, StatusReason.NOT_OPTED_IN, StatusReason.ENDPOINT_INACTIVE);

    private final NotificationSearchStore search;
    private final DeliveryStore store;
    private final DeliveryRowReader rows;
    private final NotificationStatusService statuses;
    private final ConsentService consents;
    private final Pauses pauses;
    private final Catalog catalog;
    private final DeliveryListStore lists;
    private final RunViews runs;
    private final DeliveryPlanner planner;

    DeliveryPages(
            NotificationSearchStore search,
            DeliveryStore store,
            DeliveryRowReader rows,
            NotificationStatusService statuses,
            ConsentService consents,
            Pauses pauses,
            Catalog catalog,
            DeliveryListStore lists,
            RunViews runs,
            DeliveryPlanner planner) {
        this.runs = runs;
        this.lists = lists;
        this.search = search;
        this.store = store;
        this.rows = rows;
        this.statuses = statuses;
        this.consents = consents;
        this.pauses = pauses;
        this.catalog = catalog;
        this.planner = planner;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/deliveries/{id}", this::showDelivery);
        routes.get("/notifications/{id}", this::showNotification);
    }

    private ServerResponse showDelivery(ConsoleRequest request) {
        Supplier<Problem> notFound = () -> Problem.notFound("delivery");
        Delivery delivery = store.read(List.of(request.pathId("delivery"))).stream()
                .findFirst()
                .orElseThrow(notFound);
        DeliveryPlan plan = delivery.plan();
        Tenant tenant = catalog.tenant(plan.header().tenant()).orElseThrow(notFound);
        DeliveryView.Detail detail = statuses.delivery(tenant, delivery.id()).orElseThrow(notFound);
        DeliveryRow row = rows.of(delivery);
        List<Fact> facts = Fact.list(
                new Fact("To", row.to()),
                new Fact("User", row.user()),
                new Fact("Tenant", row.tenant()),
                new Fact("Lane", row.channel() + "." + detail.delivery().trafficClass()),
                new Fact("Reason", delivery.reason()),
                new Fact("Provider", detail.delivery().provider()),
                new Fact("Provider's id", delivery.providerMessageId()),
                new Fact("Expiry", plan.header().expiresAt()),
                new Fact("Delivery id", delivery.id()));
        Map<String, Object> model = Map.of(
                "row",
                row,
                "delivery",
                detail.delivery(),
                "verdict",
                DeliveryTimeline.headline(delivery.state()),
                "pauses",
                delivery.state().isPending() ? pausesOn(plan) : List.of(),
                "dead",
                delivery.state() == DeliveryState.DEAD_LETTER,
                "timeline",
                DeliveryTimeline.of(detail),
                "runs",
                runs.of(plan).map(RunTimeline::new).stream().toList(),
                "consent",
                CONSENT_REASONS.contains(delivery.reason()) ? consentOf(tenant, plan) : List.of(),
                "facts",
                facts);
        return request.page(Tab.SEARCH, "Delivery", "delivery", model);
    }

    private List<String> pausesOn(DeliveryPlan plan) {
        NotificationHeader header = plan.header();
        return planner.serving(plan).stream()
                .map(account -> new Pause.Scope(account.name(), header.tenant(), header.trafficClass()))
                .flatMap(scope -> pauses.on(scope).stream())
                .distinct()
                .map(DeliveryPages::inWords)
                .toList();
    }

    private static String inWords(Pause pause) {
        String account = pause.scope().account();
        return (account == null ? "This work" : "The account " + account) + " is on hold: " + pause.reason() + ".";
    }

    private List<TimelineEntry> consentOf(Tenant tenant, DeliveryPlan plan) {
        var all = new Page.Request(Ids.MIN, MAX_CONSENT_EVENTS);
        return rows.addresseeOf(plan).map(Addressee::contact).filter(Contact::identifiesAnyone).stream()
                .flatMap(contact -> consents.history(tenant, contact, all).data().stream())
                .map(DeliveryTimeline::of)
                .distinct()
                .toList();
    }

    private ServerResponse showNotification(ConsoleRequest request) {
        Supplier<Problem> notFound = () -> Problem.notFound("notification");
        UUID id = request.pathId("notification");
        Tenant tenant = search.notifications(List.of(id)).stream()
                .findFirst()
                .flatMap(found -> catalog.tenant(found.tenant()))
                .orElseThrow(notFound);
        NotificationView view = statuses.notification(tenant, id).orElseThrow(notFound);
        Optional<DeliveryState> only = request.field("state", Parsers.oneOf(DeliveryState.class));
        Page<Delivery> page = lists.ofNotification(
                id,
                only.map(EnumSet::of).orElse(EnumSet.allOf(DeliveryState.class)),
                new Page.Request(request.field("after", Parsers::id).orElse(Ids.MIN), SHOWN));
        Page<RunView> runPage = runs.ofNotification(
                id, new Page.Request(request.field("runs_after", Parsers::id).orElse(Ids.MIN), SHOWN_RUNS));
        List<Fact> facts = Fact.list(
                new Fact("Accepted", view.acceptedAt()),
                new Fact("Expiry", view.expireAt()),
                new Fact("Request id", Masking.userId(view.requestId())),
                new Fact("Key", Masking.userId(view.key())),
                new Fact("Notification id", id));
        Map<String, Object> model = Map.of(
                "view",
                view,
                "tenant",
                tenant.name(),
                "badge",
                Badge.of(view.state()),
                "outcome",
                OutcomeSummary.from(view),
                "deliveries",
                page.map(rows::of).data(),
                "only",
                only.map(String::valueOf).orElse(""),
                "next",
                Objects.toString(page.nextCursor(), ""),
                "runs",
                runPage.map(RunTimeline::new).data(),
                "nextRuns",
                Objects.toString(runPage.nextCursor(), ""),
                "facts",
                facts);
        return request.page(Tab.SEARCH, "Notification", "notification", model);
    }
}
