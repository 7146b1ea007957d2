package dev.barid.notification.status;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.barid.campaign.Campaign;
import dev.barid.campaign.CampaignStore;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.TypeSnapshotStore;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads a page of campaigns, of any tenant, with the same few statements however many they are. */
@Component
public class CampaignSummaryStore {
    /** @param runsWait whether a run has yet to end */
    private record Outlook(@Nullable Instant nextDue, boolean runsWait) {}

    private final JdbcClient jdbc;
    private final NotificationStore notifications;
    private final NotificationLabelStore labels;
    private final CampaignStore campaigns;
    private final TypeSnapshotStore snapshots;
    private final NotificationStatusService statuses;

    CampaignSummaryStore(
            JdbcClient jdbc,
            NotificationStore notifications,
            NotificationLabelStore labels,
            CampaignStore campaigns,
            TypeSnapshotStore snapshots,
            NotificationStatusService statuses) {
        this.jdbc = jdbc;
        this.notifications = notifications;
        this.labels = labels;
        this.campaigns = campaigns;
        this.snapshots = snapshots;
        this.statuses = statuses;
    }

    /** Also finds a small scheduled request, and a notification whose topic is yet to be read. */
    public Optional<CampaignSummary> find(Tenant tenant, UUID id) {
        return notifications
                .find(tenant.name(), id)
                .flatMap(notification -> notification.header().campaign()
                        ? withIds(List.of(id)).stream().findFirst()
                        : statuses.notification(tenant, id)
                                .flatMap(view -> Optional.ofNullable(view.campaign())
                                        .map(campaign -> new CampaignSummary(
                                                notification.header(),
                                                view,
                                                campaign,
                                                null,
                                                Schedule.IfPast.SUPPRESS,
                                                false,
                                                campaign.scheduleAt(),
                                                false))));
    }

    /** Newest first. A message that is being sent counts as planned. */
    public List<CampaignSummary> withIds(Collection<UUID> ids) {
        // In the order in which work moves, so that what moves on between two statements is still seen.
        List<NotificationStore.Notification> found = notifications.find(ids);
        Map<UUID, Campaign> stored = campaigns.find(ids);
        Map<UUID, Outlook> outlooks = outlooksOf(ids);
        Map<UUID, List<DeliveryCount>> counts = countsOf(ids);
        Map<UUID, NotificationLabelStore.Label> named = labels.of(ids);
        return found.stream()
                .filter(notification -> stored.containsKey(notification.id()))
                .sorted(comparing(NotificationStore.Notification::id).reversed())
                .map(notification -> summaryOf(
                        notification,
                        requireNonNull(stored.get(notification.id())),
                        requireNonNull(outlooks.get(notification.id())),
                        counts.getOrDefault(notification.id(), List.of()),
                        named.getOrDefault(notification.id(), NotificationLabelStore.Label.NONE)))
                .toList();
    }

    private CampaignSummary summaryOf(
            NotificationStore.Notification notification,
            Campaign campaign,
            Outlook outlook,
            List<DeliveryCount> counts,
            NotificationLabelStore.Label label) {
        TypeSnapshot snapshot = snapshots.of(notification.header());
        boolean makesMore = !campaign.finished() || (snapshot.hasSteps() && outlook.runsWait());
        var state = NotificationView.State.of(
                notification.control(), campaign.expanded() > 0, makesMore, NotificationView.Progress.of(counts));
        var described = NotificationView.CampaignView.of(campaign);
        return new CampaignSummary(
                notification.header(),
                NotificationView.of(notification, null, label.name(), state, counts, described),
                described,
                label.author(),
                campaign.schedule().ifPast(),
                counts.stream().anyMatch(count -> count.reach() == CountedState.Reach.DUE),
                outlook.nextDue(),
                campaign.isUnstarted(snapshot, counts));
    }

    private Map<UUID, Outlook> outlooksOf(Collection<UUID> ids) {
        return jdbc.sql("""
                        SELECT wanted,
                               (SELECT min(start + spread_millis * position / size * interval '1 ms') FROM campaign_cursor
                                WHERE notification_id = wanted AND NOT passed) AS next_due,
                               EXISTS (SELECT FROM run WHERE notification_id = wanted AND ended_at IS NULL OFFSET 0) AS runs_wait
                        FROM unnest(:ids::uuid[]) AS wanted
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(
                        row -> row.id("wanted"),
                        row -> new Outlook(row.instantOrNull("next_due"), row.bool("runs_wait"))));
    }

    private Map<UUID, List<DeliveryCount>> countsOf(Collection<UUID> ids) {
        return jdbc.sql("""
                        SELECT notification_id, channel, state, reach, sum(count) FROM campaign_count
                        WHERE notification_id = ANY(:ids) GROUP BY 1, 2, 3, 4 HAVING sum(count) <> 0
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toGroups(
                        row -> row.id("notification_id"),
                        row -> new DeliveryCount(
                                row.enumValue("channel", Channel.class),
                                row.enumValue("state", DeliveryState.class),
                                row.enumValue("reach", CountedState.Reach.class),
                                row.bigint("sum"))));
    }
}
