package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.toSet;

import dev.barid.api.auth.Operator;
import dev.barid.api.web.LongCallBulkhead;
import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.notification.preview.DryRunService;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** Lists campaigns, shows their progress, and approves, pauses, resumes and cancels them. */
@Component
class CampaignPages implements ConsolePage {
    private static final int SHOWN = 25;

    private record Listing(
            List<CampaignRow> waiting,
            List<CampaignRow> campaigns,
            @Nullable UUID nextCursor,
            boolean maySend) {}

    private final CampaignAccess access;
    private final ScheduleForm scheduleForm;
    private final NotificationSearchStore search;
    private final NotificationStatusService statuses;
    private final CampaignControl campaignControl;
    private final DryRunService dryRuns;
    private final LongCallBulkhead longCalls;

    CampaignPages(
            CampaignAccess access,
            ScheduleForm scheduleForm,
            NotificationSearchStore search,
            NotificationStatusService statuses,
            CampaignControl campaignControl,
            DryRunService dryRuns,
            LongCallBulkhead longCalls) {
        this.access = access;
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
        routes.post(
                "/campaigns/{id}/approve",
                request -> applyControl(
                        request,
                        "approve",
                        "Approved.",
                        (caller, id) ->
                                campaignControl.approve(caller, id, scheduleForm.read(request, caller.tenant()))));
        routes.post(
                "/campaigns/{id}/pause",
                request -> applyControl(request, "pause", "Paused. What waits still expires.", campaignControl::pause));
        routes.post(
                "/campaigns/{id}/resume",
                request -> applyControl(request, "resume", "Resumed.", campaignControl::resume));
        routes.post(
                "/campaigns/{id}/cancel",
                request -> applyControl(
                        request, "cancel", "Cancelled. What was not yet sent never will be.", campaignControl::cancel));
    }

    private ServerResponse list(ConsoleRequest request) {
        Operator operator = request.operator();
        List<String> tenants =
                access.seenBy(operator).stream().map(Tenant::name).toList();
        var paging = new Page.Request(request.before(), SHOWN);
        Page<NotificationSearchStore.Found> page = paging.pageOf(
                search.campaigns(tenants, paging.after(), paging.rowsToRead()), NotificationSearchStore.Found::id);
        List<CampaignRow> waiting = rowsOf(operator, search.heldCampaigns(tenants, SHOWN))
                .filter(CampaignRow::held)
                .toList();
        Set<UUID> shown =
                waiting.stream().map(row -> row.view().notificationId()).collect(toSet());
        List<CampaignRow> others = rowsOf(
                        operator,
                        page.data().stream()
                                .filter(found -> !shown.contains(found.id()))
                                .toList())
                .toList();
        boolean maySend = tenants.stream().anyMatch(operator::runsCampaignsOf);
        return request.page(
                Tab.CAMPAIGNS, "Campaigns", "campaigns", new Listing(waiting, others, page.nextCursor(), maySend));
    }

    private CampaignRow find(ConsoleRequest request) {
        return rowsOf(request.operator(), search.notifications(List.of(request.pathId("campaign"))))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("campaign"));
    }

    private Stream<CampaignRow> rowsOf(Operator operator, List<NotificationSearchStore.Found> all) {
        return all.stream().flatMap(found -> rowOf(operator, found).stream());
    }

    /** Empty if the operator may not see its tenant, or if the notification is not a campaign. */
    private Optional<CampaignRow> rowOf(Operator operator, NotificationSearchStore.Found found) {
        Tenant tenant = access.seenBy(operator, found.tenant()).orElse(null);
        NotificationView view = tenant == null
                ? null
                : statuses.notification(tenant, found.id()).orElse(null);
        if (tenant == null || view == null || view.campaign() == null) {
            return Optional.empty();
        }
        boolean mayControl = CampaignAccess.mayControl(operator, tenant, view.trafficClass());
        return Optional.of(new CampaignRow(tenant, view, view.campaign(), OutcomeSummary.from(view), mayControl));
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        CampaignRow row = find(request);
        if (!row.held()) {
            throw new Problem(Problem.Code.WRONG_STATE, "This campaign no longer waits for approval.");
        }
        NotificationView view = row.view();
        ObjectNode notification = scheduleForm
                .read(request, row.sender())
                .put("notification_type", view.notificationType())
                .put("template_version", view.templateVersion())
                .put("audience_id", String.valueOf(row.campaign().audienceId()));
        return request.page(
                Tab.CAMPAIGNS,
                "Dry run",
                "dry-run",
                DryRunSummary.from(
                        dryRuns.of(CampaignAccess.callerFor(request.operator(), row.sender()), notification),
                        row.sender(),
                        view.notificationType(),
                        "/console/campaigns/" + view.notificationId() + "/approve",
                        "Approve"));
    }

    private ServerResponse applyControl(
            ConsoleRequest request, String verb, String notice, BiConsumer<Caller, UUID> change) {
        CampaignRow row = find(request);
        UUID id = row.view().notificationId();
        change.accept(CampaignAccess.callerFor(request.operator(), row.sender()), id);
        request.audit(
                verb + " campaign",
                id + " of " + row.tenant() + ", " + row.view().notificationType());
        return request.redirect("/campaigns/" + id, notice);
    }
}
