package dev.barid.notification.status;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.barid.campaign.Campaign;
import dev.barid.campaign.CampaignStore;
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
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.ScheduledRequestStore;
import dev.barid.notification.model.ScheduledRequestStore.ScheduledRequest;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads the status of a tenant's notifications and deliveries. Those of other tenants are not found. */
@Component
public class NotificationStatusService {
    private final NotificationStore notifications;
    private final DeliveryStore deliveries;
    private final CampaignStore campaigns;
    private final CampaignCounters counters;
    private final AttemptStore attempts;
    private final ReceiptStore receipts;
    private final Database database;
    private final DeliveryListStore lists;
    private final ScheduledRequestStore scheduled;

    NotificationStatusService(
            NotificationStore notifications,
            DeliveryStore deliveries,
            CampaignStore campaigns,
            CampaignCounters counters,
            AttemptStore attempts,
            ReceiptStore receipts,
            Database database,
            DeliveryListStore lists,
            ScheduledRequestStore scheduled) {
        this.scheduled = scheduled;
        this.lists = lists;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.campaigns = campaigns;
        this.counters = counters;
        this.attempts = attempts;
        this.receipts = receipts;
        this.database = database;
    }

    public Optional<NotificationView> notification(Tenant tenant, UUID id) {
        return database.using(
                Pool.INTAKE, () -> notifications.find(tenant.name(), id).map(this::viewOf));
    }

    /** States are computed from the counts after paging, so a page may be short although more pages follow. */
    public Page<NotificationView> campaigns(Tenant tenant, Set<NotificationView.State> states, Page.Request page) {
        Set<ControlState> controls =
                states.stream().flatMap(NotificationView.State::controls).collect(toSet());
        return database.using(Pool.INTAKE, () -> {
            Page<UUID> ids =
                    page.pageOf(campaigns.ofTenant(tenant.name(), controls, page.after(), page.rowsToRead()), id -> id);
            return new Page<>(
                    notifications.find(tenant.name(), ids.data()).stream()
                            .map(this::viewOf)
                            .filter(view -> states.contains(view.state()))
                            .toList(),
                    ids.nextCursor());
        });
    }

    private NotificationView viewOf(NotificationStore.Notification notification) {
        NotificationHeader header = notification.header();
        UUID id = header.notificationId();
        List<DeliveryCount> stored = counters.count(header);
        Campaign campaign = header.campaign() ? campaigns.find(List.of(id)).get(id) : null;
        Optional<ScheduledRequest> onTimer = header.campaign() ? Optional.empty() : scheduled.find(id);
        List<DeliveryCount> counted = onTimer.filter(request -> stored.isEmpty())
                .map(request -> counters.waiting(header, request.recipients()))
                .orElse(stored);
        Map<DeliveryState, Long> found = DeliveryCount.byState(counted);
        var counts = new EnumMap<DeliveryState, Long>(DeliveryState.class);
        Stream.of(DeliveryState.values()).forEach(state -> counts.put(state, found.getOrDefault(state, 0L)));
        var progress = NotificationView.Progress.of(counted);
        // Fan-out creates at least one delivery, and creates all of them in one commit.
        boolean hasDeliveries = campaign == null ? !stored.isEmpty() : campaign.expanded() > 0;
        return new NotificationView(
                id,
                notification.requestId(),
                notification.type(),
                notification.templateVersion(),
                header.trafficClass(),
                NotificationView.State.of(notification.control(), hasDeliveries, progress),
                notification.acceptedAt(),
                notification.control() == ControlState.HELD ? null : header.expiresAt(),
                counts,
                progress,
                DeliveryRates.of(counted),
                counted.stream()
                        .collect(groupingBy(DeliveryCount::channel, collectingAndThen(toList(), DeliveryRates::of))),
                campaign == null
                        ? onTimer.map(NotificationView.CampaignView::of).orElse(null)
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

    private DeliveryView.Detail detailOf(Delivery delivery) {
        List<UUID> id = List.of(delivery.id());
        var attemptViews =
                attempts.of(id).stream().map(DeliveryView.AttemptView::of).collect(toCollection(ArrayList::new));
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
