package dev.barid.notification.status;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.barid.campaign.Campaign;
import dev.barid.campaign.CampaignStore;
import dev.barid.campaign.TopicExpander;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.AttemptStore;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryListStore;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.receipt.ReceiptStore;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationKeyStore;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.ScheduledRequestStore;
import dev.barid.notification.model.ScheduledRequestStore.ScheduledRequest;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.workflow.RunStore;
import dev.barid.workflow.view.RunView;
import dev.barid.workflow.view.RunViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the status of a tenant's notifications and deliveries. Those of other tenants are not found. */
@Component
public class NotificationStatusService {
    /** With neither a request id nor a key, it chooses among the campaigns. */
    public record Filter(
            Set<NotificationView.State> states,
            @Nullable String requestId,
            @Nullable String key) {}

    private final NotificationStore notifications;
    private final DeliveryStore deliveries;
    private final CampaignStore campaigns;
    private final CampaignCounters counters;
    private final AttemptStore attempts;
    private final ReceiptStore receipts;
    private final Database database;
    private final DeliveryListStore lists;
    private final ScheduledRequestStore scheduled;
    private final NotificationKeyStore keys;
    private final RunStore runs;
    private final RunViews runViews;
    private final TopicExpander topics;
    private final TypeSnapshotStore snapshots;
    private final NotificationLabelStore labels;

    NotificationStatusService(
            NotificationStore notifications,
            DeliveryStore deliveries,
            CampaignStore campaigns,
            CampaignCounters counters,
            AttemptStore attempts,
            ReceiptStore receipts,
            Database database,
            DeliveryListStore lists,
            ScheduledRequestStore scheduled,
            NotificationKeyStore keys,
            RunStore runs,
            RunViews runViews,
            TopicExpander topics,
            TypeSnapshotStore snapshots,
            NotificationLabelStore labels) {
        this.labels = labels;
        this.topics = topics;
        this.runViews = runViews;
        this.runs = runs;
        this.keys = keys;
        this.scheduled = scheduled;
        this.lists = lists;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.campaigns = campaigns;
        this.counters = counters;
        this.attempts = attempts;
        this.receipts = receipts;
        this.database = database;
        this.snapshots = snapshots;
    }

    public Optional<NotificationView> notification(Tenant tenant, UUID id) {
        return database.using(
                Pool.INTAKE, () -> notifications.find(tenant.name(), id).map(this::viewOf));
    }

    /** States are computed from the counts after paging, so a page may be short although more pages follow. */
    public Page<NotificationView> list(Tenant tenant, Filter filter, Page.Request page) {
        return database.using(Pool.INTAKE, () -> {
            Page<UUID> ids = page.pageOf(idsOf(tenant.name(), filter, page), id -> id);
            return new Page<>(
                    notifications.find(tenant.name(), ids.data()).stream()
                            .map(this::viewOf)
                            .filter(view -> filter.states().contains(view.state()))
                            .filter(view -> filter.key() == null || filter.key().equals(view.key()))
                            .toList(),
                    ids.nextCursor());
        });
    }

    private List<UUID> idsOf(String tenant, Filter filter, Page.Request page) {
        if (filter.requestId() != null) {
            return notifications
                    .findByRequestId(tenant, filter.requestId())
                    .map(NotificationStore.Notification::id)
                    .stream()
                    .toList();
        }
        if (filter.key() != null) {
            return keys.withKey(tenant, filter.key(), page.after(), page.rowsToRead());
        }
        Set<ControlState> controls = filter.states().stream()
                .flatMap(NotificationView.State::controls)
                .collect(toSet());
        return campaigns.ofTenant(tenant, controls, page.after(), page.rowsToRead());
    }

    public Optional<Page<RunView>> runs(Tenant tenant, UUID notificationId, Page.Request page) {
        return database.using(
                Pool.INTAKE,
                () -> notifications
                        .find(tenant.name(), notificationId)
                        .map(found -> runViews.ofNotification(notificationId, page)));
    }

    private NotificationView viewOf(NotificationStore.Notification notification) {
        NotificationHeader header = notification.header();
        UUID id = header.notificationId();
        // In the order in which work moves, so that what moves on between two statements is still seen.
        Campaign campaign = header.campaign() ? campaigns.find(List.of(id)).get(id) : null;
        boolean awaitsFanOut = campaign == null ? notifications.awaitsFanOut(id) : !campaign.finished();
        // A run that only waits for a failure has no call left to make.
        boolean makesMore = awaitsFanOut || (snapshots.of(header).hasSteps() && runs.hasUnfinished(id));
        List<DeliveryCount> stored = counters.count(header);
        Optional<ScheduledRequest> onTimer = header.campaign() ? Optional.empty() : scheduled.find(id);
        List<DeliveryCount> counted = onTimer.filter(request -> awaitsFanOut && stored.isEmpty())
                .map(request -> counters.waiting(header, request.recipients()))
                .orElse(stored);
        boolean started = campaign == null ? !awaitsFanOut : campaign.expanded() > 0;
        return NotificationView.of(
                notification,
                keys.find(id).map(NotificationKeyStore.Named::key).orElse(null),
                labels.of(id).name(),
                NotificationView.State.of(
                        notification.control(), started, makesMore, NotificationView.Progress.of(counted)),
                counted,
                campaign == null
                        ? onTimer.map(NotificationView.CampaignView::of)
                                .or(() -> topics.scheduleOf(id).map(NotificationView.CampaignView::ofTopic))
                                .orElse(null)
                        : NotificationView.CampaignView.of(campaign));
    }

    public Optional<Page<DeliveryView>> deliveries(
            Tenant tenant, UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        return database.using(
                Pool.INTAKE,
                () -> notifications
                        .find(tenant.name(), notificationId)
                        .map(found -> lists.ofNotification(notificationId, states, page)
                                .map(DeliveryView::of)));
    }

    public Optional<DeliveryView.Detail> delivery(Tenant tenant, UUID id) {
        return database.using(
                Pool.INTAKE, () -> deliveries.find(tenant.name(), id).map(this::detailOf));
    }

    /** Adds the attempts and receipts, on the caller's connections. */
    public DeliveryView.Detail detailOf(Delivery delivery) {
        List<UUID> id = List.of(delivery.id());
        var attemptViews = attempts.of(List.of(delivery)).stream()
                .map(DeliveryView.AttemptView::of)
                .collect(toCollection(ArrayList::new));
        int calls = delivery.tries().calls();
        if (attemptViews.stream().noneMatch(attempt -> attempt.number() >= calls)) {
            delivery.claim().ifPresent(claim -> attemptViews.add(DeliveryView.AttemptView.inFlight(calls, claim)));
        }
        return new DeliveryView.Detail(
                DeliveryView.of(delivery),
                attemptViews,
                receipts.of(id).stream().map(DeliveryView.EventView::of).toList());
    }
}
