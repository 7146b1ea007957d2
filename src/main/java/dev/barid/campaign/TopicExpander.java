package dev.barid.campaign;

import static java.util.Objects.requireNonNullElse;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.campaign.TopicCursorStore.Cursor;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Makes a campaign of a notification to a topic. When it falls due, the subscribers are copied into an audience, a page
 * for each entry of the outbox. The campaign then has a size, zones and counts like any other.
 */
@Component
public class TopicExpander implements OutboxHandler {
    /** A page is a transaction's worth. */
    private static final int WEIGHT = 1_000;

    /** No zone reaches a local time earlier. */
    private static final ZoneId EARLIEST_ZONE = ZoneOffset.ofHours(14);

    private final TopicCursorStore cursors;
    private final TopicAudiences topics;
    private final AudienceStore audiences;
    private final CampaignService campaigns;
    private final NotificationStore notifications;
    private final SharedContentErasure content;
    private final Catalog catalog;
    private final OutboxEntries outbox;
    private final Clock clock;
    private final TypeSnapshotStore snapshots;

    TopicExpander(
            TopicCursorStore cursors,
            TopicAudiences topics,
            AudienceStore audiences,
            CampaignService campaigns,
            NotificationStore notifications,
            SharedContentErasure content,
            Catalog catalog,
            OutboxEntries outbox,
            Clock clock,
            TypeSnapshotStore snapshots) {
        this.snapshots = snapshots;
        this.cursors = cursors;
        this.topics = topics;
        this.audiences = audiences;
        this.campaigns = campaigns;
        this.notifications = notifications;
        this.content = content;
        this.catalog = catalog;
        this.outbox = outbox;
        this.clock = clock;
    }

    /** Call this in the transaction that stores the notification. */
    public void start(NotificationHeader header, TopicSelection selection, Schedule schedule) {
        cursors.save(header, new Cursor(selection, schedule, null, ""));
        LocalDateTime local = schedule.local();
        continueAt(
                header,
                local != null
                        ? local.atZone(EARLIEST_ZONE).toInstant()
                        : requireNonNullElse(schedule.at(), schedule.from()));
    }

    /** The schedule of a notification whose topic is yet to be read. */
    public Optional<Schedule> scheduleOf(UUID notificationId) {
        return cursors.find(notificationId).map(Cursor::schedule);
    }

    /** Ends a cancelled notification that still waits for its time. Call this in the transaction that cancels it. */
    void wake(NotificationHeader header) {
        if (cursors.find(header.notificationId()).isPresent()) {
            continueAt(header, clock.instant());
        }
    }

    private void continueAt(NotificationHeader header, Instant time) {
        outbox.addSharedTimers(List.of(new OutboxEntries.Timer(
                laneOf(header.trafficClass()), header.tenant(), header.notificationId(), WEIGHT, time)));
    }

    private static Lane laneOf(TrafficClass trafficClass) {
        return new Lane("topics", trafficClass);
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(TopicExpander::laneOf).toList();
    }

    @Override
    public String step() {
        return "read-subscribers";
    }

    @Override
    public void process(List<UUID> ids) {
        for (NotificationStore.AwaitingFanOut locked : notifications.lockForFanOut(ids)) {
            cursors.find(locked.header().notificationId()).ifPresent(cursor -> readPage(locked.notification(), cursor));
        }
    }

    private void readPage(Notification notification, Cursor cursor) {
        NotificationHeader header = notification.header();
        if (notification.control() == ControlState.CANCELLED) {
            endWithNobody(notification, cursor.soFar());
            return;
        }
        Tenant tenant = catalog.tenant(header.tenant())
                .orElseThrow(
                        () -> new IllegalStateException("The tenant " + header.tenant() + " is not in the catalog"));
        // An audience that nobody has written to for long, as in an outage, is removed. The copy then starts again.
        Optional<Audience> soFar =
                Optional.ofNullable(cursor.soFar()).filter(audience -> audiences.isBeingWritten(audience.id()));
        AudienceWriter writer = soFar.map(audience -> new AudienceWriter(audiences, audience))
                .orElseGet(() -> new AudienceWriter(audiences, tenant.name(), clock.instant()));
        Optional<List<AudienceMember>> small =
                soFar.isPresent() ? Optional.empty() : topics.membersIfSmall(tenant, cursor.selection());
        Optional<String> next = small.isPresent()
                ? Optional.empty()
                : topics.copyPage(
                        writer, tenant, cursor.selection(), cursor.schedule(), soFar.isPresent() ? cursor.after() : "");
        Audience audience = small.map(members -> campaigns.draftAudience(
                        writer, tenant, snapshots.of(header).rules(), members))
                .orElseGet(() -> writer.finish(List.of()));
        if (next.isPresent()) {
            cursors.save(header, new Cursor(cursor.selection(), cursor.schedule(), audience, next.get()));
            continueAt(header, clock.instant());
        } else if (audience.size() == 0) {
            endWithNobody(notification, audience);
        } else {
            cursors.remove(notification.id());
            notifications.markCampaign(notification.id());
            campaigns.createOwning(notification, tenant, audience, cursor.schedule());
        }
    }

    private void endWithNobody(Notification notification, @Nullable Audience written) {
        cursors.remove(notification.id());
        audiences.discard(Stream.ofNullable(written).map(Audience::id).toList());
        notifications.markFannedOut(List.of(notification.id()));
        // With no recipient, no later erasure would find the shared parameters.
        content.eraseIfNoRecipientLeft(List.of(notification.id()));
    }
}
