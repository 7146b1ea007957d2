package dev.barid.console.pages.search;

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
import dev.barid.delivery.DeliveryListStore;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import dev.barid.workflow.view.RunView;
import dev.barid.workflow.view.RunViews;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** One request, with its messages and its workflows. */
@Component
class NotificationPage implements ConsolePage {
    private static final int SHOWN = 100;
    private static final int SHOWN_RUNS = 10;

    private final NotificationSearchStore search;
    private final DeliveryRowReader rows;
    private final NotificationStatusService statuses;
    private final Catalog catalog;
    private final DeliveryListStore lists;
    private final RunViews runs;

    NotificationPage(
            NotificationSearchStore search,
            DeliveryRowReader rows,
            NotificationStatusService statuses,
            Catalog catalog,
            DeliveryListStore lists,
            RunViews runs) {
        this.search = search;
        this.rows = rows;
        this.statuses = statuses;
        this.catalog = catalog;
        this.lists = lists;
        this.runs = runs;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/notifications/{id}", this::showNotification);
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
                new Fact("Received", view.acceptedAt()),
                new Fact("Send by", view.expireAt()),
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
                rows.of(page.data()),
                "only",
                only
                        .map(state ->
                                Map.of("state", state, "label", Badge.of(state).label()))
                        .stream()
                        .toList(),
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
