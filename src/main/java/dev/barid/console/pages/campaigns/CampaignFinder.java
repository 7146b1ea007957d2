package dev.barid.console.pages.campaigns;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.infra.input.Problem;
import dev.barid.notification.status.CampaignSummary;
import dev.barid.notification.status.CampaignSummaryStore;
import dev.barid.notification.status.NotificationSearchStore;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finds campaigns for an operator. Those of a tenant that the operator may not see do not exist. */
@Component
class CampaignFinder {
    private final Catalog catalog;
    private final NotificationSearchStore search;
    private final CampaignSummaryStore summaries;
    private final SendingObstacles obstacles;
    private final Clock clock;

    CampaignFinder(
            Catalog catalog,
            NotificationSearchStore search,
            CampaignSummaryStore summaries,
            SendingObstacles obstacles,
            Clock clock) {
        this.catalog = catalog;
        this.search = search;
        this.summaries = summaries;
        this.obstacles = obstacles;
        this.clock = clock;
    }

    List<String> tenantsOf(Operator operator) {
        return operator.visibleTenants(catalog).stream().map(Tenant::name).toList();
    }

    /** The tenant that the path names. */
    Tenant tenantOf(ConsoleRequest request) {
        return catalog.tenant(request.pathVariable("tenant"))
                .filter(request.operator()::sees)
                .orElseThrow(() -> Problem.notFound("tenant"));
    }

    Tenant senderOf(Operator operator, UUID notificationId) {
        return search.notifications(List.of(notificationId)).stream()
                .findFirst()
                .flatMap(found -> catalog.tenant(found.tenant()))
                .filter(operator::sees)
                .orElseThrow(() -> Problem.notFound("campaign"));
    }

    /** The campaign that the path names. */
    CampaignRow find(ConsoleRequest request) {
        return find(request.operator(), request.pathId("campaign"));
    }

    CampaignRow find(Operator operator, UUID id) {
        Tenant tenant = senderOf(operator, id);
        return rowOf(operator, tenant, summaries.find(tenant, id).orElseThrow(() -> Problem.notFound("campaign")));
    }

    List<CampaignRow> rowsOf(Operator operator, List<NotificationSearchStore.Found> found) {
        return summaries
                .withIds(found.stream().map(NotificationSearchStore.Found::id).toList())
                .stream()
                .flatMap(summary -> catalog
                        .tenant(summary.header().tenant())
                        .filter(operator::sees)
                        .map(tenant -> rowOf(operator, tenant, summary))
                        .stream())
                .toList();
    }

    private CampaignRow rowOf(Operator operator, Tenant tenant, CampaignSummary summary) {
        return new CampaignRow(
                tenant,
                summary,
                OutcomeSummary.from(summary.view()),
                operator.mayControl(tenant, summary.header().trafficClass()),
                obstacles.of(summary).orElse(null),
                clock.instant());
    }
}
