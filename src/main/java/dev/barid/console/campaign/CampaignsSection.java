package dev.barid.console.campaign;

import static java.util.stream.Collectors.toSet;

import dev.barid.api.LongWork;
import dev.barid.api.Operator;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.console.Outcome;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Tab;
import dev.barid.console.Visit;
import dev.barid.notification.campaign.Steering;
import dev.barid.notification.intake.DryRuns;
import dev.barid.notification.status.NotificationSearch;
import dev.barid.notification.status.NotificationView;
import dev.barid.notification.status.Statuses;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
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

/** Follows and steers campaigns. */
@Component
class CampaignsSection implements Section {
    private static final int SHOWN = 25;

    private record Listing(
            List<CampaignRow> waiting,
            List<CampaignRow> campaigns,
            @Nullable UUID nextCursor,
            boolean sends) {}

    private final Senders senders;
    private final ScheduleForm scheduleForm;
    private final NotificationSearch search;
    private final Statuses statuses;
    private final Steering steering;
    private final DryRuns dryRuns;
    private final LongWork longWork;

    CampaignsSection(
            Senders senders,
            ScheduleForm scheduleForm,
            NotificationSearch search,
            Statuses statuses,
            Steering steering,
            DryRuns dryRuns,
            LongWork longWork) {
        this.senders = senders;
        this.scheduleForm = scheduleForm;
        this.search = search;
        this.statuses = statuses;
        this.steering = steering;
        this.dryRuns = dryRuns;
        this.longWork = longWork;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get("/campaigns", this::list);
        routes.get("/campaigns/{id}", visit -> visit.page(Tab.CAMPAIGNS, "Campaign", "campaign", find(visit)));
        routes.post("/campaigns/{id}/dry-run", visit -> longWork.run(() -> dryRun(visit)));
        routes.post(
                "/campaigns/{id}/approve",
                visit -> steer(
                        visit,
                        "approve",
                        "Approved.",
                        (caller, id) -> steering.approve(caller, id, scheduleForm.read(visit, caller.tenant()))));
        routes.post(
                "/campaigns/{id}/pause",
                visit -> steer(visit, "pause", "Paused. What waits still expires.", steering::pause));
        routes.post("/campaigns/{id}/resume", visit -> steer(visit, "resume", "Resumed.", steering::resume));
        routes.post(
                "/campaigns/{id}/cancel",
                visit -> steer(visit, "cancel", "Cancelled. What was not yet sent never will be.", steering::cancel));
    }

    private ServerResponse list(Visit visit) {
        Operator operator = visit.operator();
        List<String> tenants =
                senders.seenBy(operator).stream().map(Tenant::name).toList();
        var request = new Page.Request(visit.before(), SHOWN);
        Page<NotificationSearch.Found> page = request.pageOf(
                search.campaigns(tenants, request.after(), request.rowsToRead()), NotificationSearch.Found::id);
        List<CampaignRow> waiting = rowsOf(operator, search.heldCampaigns(tenants, SHOWN))
                .filter(CampaignRow::held)
                .toList();
        Set<UUID> shown =
                waiting.stream().map(row -> row.view().notificationId()).collect(toSet());
        return visit.page(
                Tab.CAMPAIGNS,
                "Campaigns",
                "campaigns",
                new Listing(
                        waiting,
                        rowsOf(
                                        operator,
                                        page.data().stream()
                                                .filter(found -> !shown.contains(found.id()))
                                                .toList())
                                .toList(),
                        page.nextCursor(),
                        tenants.stream().anyMatch(operator::runsCampaignsOf)));
    }

    private CampaignRow find(Visit visit) {
        return rowsOf(visit.operator(), search.notifications(List.of(visit.idOf("campaign"))))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("campaign"));
    }

    private Stream<CampaignRow> rowsOf(Operator operator, List<NotificationSearch.Found> all) {
        return all.stream()
                .flatMap(found -> senders
                        .seenBy(operator, found.tenant())
                        .flatMap(tenant -> statuses.notification(tenant, found.id())
                                .flatMap(view -> Optional.ofNullable(view.campaign())
                                        .map(campaign -> new CampaignRow(
                                                tenant,
                                                view,
                                                campaign,
                                                Outcome.from(view),
                                                Senders.maySteer(operator, tenant, view.trafficClass())))))
                        .stream());
    }

    private ServerResponse dryRun(Visit visit) {
        CampaignRow row = find(visit);
        if (!row.held()) {
            throw new Problem(Problem.Code.WRONG_STATE, "This campaign no longer waits for approval.");
        }
        NotificationView view = row.view();
        ObjectNode request = scheduleForm
                .read(visit, row.sender())
                .put("notification_type", view.notificationType())
                .put("template_version", view.templateVersion())
                .put("audience_id", String.valueOf(row.campaign().audienceId()));
        return visit.page(
                Tab.CAMPAIGNS,
                "Dry run",
                "dry-run",
                DryRunPage.from(
                        dryRuns.of(Senders.callerFor(visit.operator(), row.sender()), request),
                        row.sender(),
                        view.notificationType(),
                        "/console/campaigns/" + view.notificationId() + "/approve",
                        "Approve"));
    }

    private ServerResponse steer(Visit visit, String verb, String notice, BiConsumer<Caller, UUID> change) {
        CampaignRow row = find(visit);
        UUID id = row.view().notificationId();
        change.accept(Senders.callerFor(visit.operator(), row.sender()), id);
        visit.record(
                verb + " campaign",
                id + " of " + row.tenant() + ", " + row.view().notificationType());
        return visit.goTo("/campaigns/" + id, notice);
    }
}
