package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.toSet;

import dev.barid.api.auth.Operator;
import dev.barid.api.web.LongCallBulkhead;
import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationSearchStore.Found;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** Lists campaigns, shows their progress, and approves, pauses, resumes and cancels them. */
@Component
class CampaignPages implements ConsolePage {
    private static final int SHOWN = 25;

    private final Catalog catalog;
    private final ScheduleForm scheduleForm;
    private final NotificationSearchStore search;
    private final NotificationStatusService statuses;
    private final CampaignControl campaignControl;
    private final DryRunService dryRuns;
    private final LongCallBulkhead longCalls;

    CampaignPages(
            Catalog catalog,
            ScheduleForm scheduleForm,
            NotificationSearchStore search,
            NotificationStatusService statuses,
            CampaignControl campaignControl,
            DryRunService dryRuns,
            LongCallBulkhead longCalls) {
        this.catalog = catalog;
        this.scheduleForm = scheduleForm;
        this.search = search;
        this.statuses = statuses;
        this.campaignControl = campaignControl;
        this.dryRuns = dryRuns;
        this.longCalls = longCalls;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns", this::list);
        routes.get("/campaigns/{id}", request -> request.page(Tab.CAMPAIGNS, "Campaign", "campaign", find(request)));
        routes.post("/campaigns/{id}/dry-run", request -> longCalls.run(() -> dryRun(request)));
        routes.post("/campaigns/{id}/approve", this::approve);
        addControl(routes, "pause", "Paused. What waits still expires.", campaignControl::pause);
        addControl(routes, "resume", "Resumed.", campaignControl::resume);
        addControl(routes, "cancel", "Cancelled. What was not yet sent never will be.", campaignControl::cancel);
    }

    private void addControl(ConsoleRouter routes, String verb, String notice, BiConsumer<Caller, UUID> change) {
        routes.post("/campaigns/{id}/" + verb, request -> control(request, verb, notice, change));
    }

    private ServerResponse list(ConsoleRequest request) {
        Operator operator = request.operator();
        List<String> tenants =
                operator.visibleTenants(catalog).stream().map(Tenant::name).toList();
        var paging = new Page.Request(request.before(), SHOWN);
        Page<Found> page = paging.pageOf(search.campaigns(tenants, paging.after(), paging.rowsToRead()), Found::id);
        List<CampaignRow> waiting = rowsOf(operator, search.heldCampaigns(tenants, SHOWN))
                .filter(CampaignRow::held)
                .toList();
        Set<UUID> shown = waiting.stream().map(CampaignRow::id).collect(toSet());
        List<CampaignRow> others = rowsOf(operator, page.data())
                .filter(row -> !shown.contains(row.id()))
                .toList();
        boolean maySend = tenants.stream().anyMatch(operator::runsCampaignsOf);
        String next = Objects.toString(page.nextCursor(), "");
        var model = Map.of("waiting", waiting, "campaigns", others, "nextCursor", next, "maySend", maySend);
        return request.page(Tab.CAMPAIGNS, "Campaigns", "campaigns", model);
    }

    private CampaignRow find(ConsoleRequest request) {
        return rowsOf(request.operator(), search.notifications(List.of(request.pathId("campaign"))))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("campaign"));
    }

    private Stream<CampaignRow> rowsOf(Operator operator, List<Found> all) {
        return all.stream().flatMap(found -> rowOf(operator, found).stream());
    }

    /** Empty if the operator may not see the notification's tenant. */
    private Optional<CampaignRow> rowOf(Operator operator, Found found) {
        return catalog.tenant(found.tenant())
                .filter(operator::sees)
                .flatMap(tenant -> statuses.notification(tenant, found.id())
                        .flatMap(view -> CampaignRow.of(operator, tenant, view)));
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        CampaignRow row = find(request);
        if (!row.held()) {
            throw Problem.wrongState("This campaign no longer waits for approval.");
        }
        NotificationView view = row.view();
        ObjectNode notification = scheduleForm
                .read(request, row.sender())
                .put("notification_type", view.notificationType())
                .put("template_version", view.templateVersion())
                .put("audience_id", String.valueOf(row.campaign().audienceId()));
        DryRun run = dryRuns.of(request.operator().asCallerOf(row.sender()), notification);
        String approve = "/console/campaigns/" + row.id() + "/approve";
        var summary = new DryRunSummary(run, row.zone(), view.notificationType(), approve, "Approve");
        return request.page(Tab.CAMPAIGNS, "Dry run", "dry-run", summary);
    }

    private ServerResponse approve(ConsoleRequest request) {
        BiConsumer<Caller, UUID> change =
                (caller, id) -> campaignControl.approve(caller, id, scheduleForm.read(request, caller.tenant()));
        return control(request, "approve", "Approved.", change);
    }

    private ServerResponse control(
            ConsoleRequest request, String verb, String notice, BiConsumer<Caller, UUID> change) {
        CampaignRow row = find(request);
        change.accept(request.operator().asCallerOf(row.sender()), row.id());
        String type = row.view().notificationType();
        request.audit(verb + " campaign", row.id() + " of " + row.tenant() + ", " + type);
        return request.redirect("/campaigns/" + row.id(), notice);
    }
}
