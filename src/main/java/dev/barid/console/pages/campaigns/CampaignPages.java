package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.toSet;

import dev.barid.api.auth.Operator;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.notification.preview.CampaignSamples;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationSearchStore.Found;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Lists campaigns, and shows one with its message, its file and what has become of it. */
@Component
class CampaignPages implements ConsolePage {
    private static final int SHOWN = 25;

    private final CampaignFinder finder;
    private final NotificationSearchStore search;
    private final TypeSnapshotStore snapshots;
    private final CampaignSamples samples;
    private final MessagePreviews previews;
    private final AudiencePages audiences;
    private final FailurePages failures;

    CampaignPages(
            CampaignFinder finder,
            NotificationSearchStore search,
            TypeSnapshotStore snapshots,
            CampaignSamples samples,
            MessagePreviews previews,
            AudiencePages audiences,
            FailurePages failures) {
        this.finder = finder;
        this.search = search;
        this.snapshots = snapshots;
        this.samples = samples;
        this.previews = previews;
        this.audiences = audiences;
        this.failures = failures;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns", this::list);
        routes.get("/campaigns/{id}", this::show);
    }

    private ServerResponse list(ConsoleRequest request) {
        Operator operator = request.operator();
        List<String> tenants = finder.tenantsOf(operator);
        var paging = new Page.Request(request.before(), SHOWN);
        Page<Found> page = paging.pageOf(search.campaigns(tenants, paging.after(), paging.rowsToRead()), Found::id);
        List<CampaignRow> waiting = finder.rowsOf(operator, search.heldCampaigns(tenants, SHOWN)).stream()
                .filter(CampaignRow::held)
                .toList();
        Set<UUID> shown = waiting.stream().map(CampaignRow::id).collect(toSet());
        List<CampaignRow> others = finder.rowsOf(operator, page.data()).stream()
                .filter(row -> !shown.contains(row.id()))
                .toList();
        var model = Map.of(
                "refused", audiences.refusedFiles(operator, SHOWN),
                "waiting", waiting,
                "campaigns", others,
                "nextCursor", Objects.toString(page.nextCursor(), ""),
                "maySend", tenants.stream().anyMatch(operator::runsCampaignsOf));
        return request.page(Tab.CAMPAIGNS, "Campaigns", "campaigns", model);
    }

    private ServerResponse show(ConsoleRequest request) {
        CampaignRow row = finder.find(request);
        NotificationHeader header = row.summary().header();
        UUID audience = row.campaign().audienceId();
        var model = new HashMap<String, Object>(Map.of("row", row, "failures", failures.of(row.view())));
        // A page that refreshes itself keeps its message and its file.
        if (request.http().getHeader("X-Requested-With") == null) {
            audiences
                    .summaryOf(row.tenant(), audience, snapshots.of(header).params())
                    .ifPresent(imported -> model.put("imported", imported));
            // A message holds a real person's values, so only those who could have sent it may see it.
            if (row.mayControl()) {
                model.put(
                        "previews",
                        samples.render(header, samples.valuesOf(header, audience)).stream()
                                .map(message -> previews.of(request, message))
                                .toList());
                model.put("showsMessage", true);
            }
        }
        return request.page(Tab.CAMPAIGNS, row.title(), "campaign", model);
    }
}
