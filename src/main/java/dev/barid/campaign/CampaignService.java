package dev.barid.campaign;

import static java.util.stream.Collectors.toSet;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceChunkStore;
import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.Caller;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.split.DuplicateMarker;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Creates campaigns. That costs one row for each time zone, whatever the size of the audience. */
@Component
public class CampaignService {
    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final AudienceChunkStore chunks;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final CampaignCounters counters;
    private final Database database;
    private final Clock clock;
    private final CampaignWakeups wakeups;
    private final SharedContentErasure content;

    CampaignService(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            AudienceChunkStore chunks,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            CampaignCounters counters,
            Database database,
            Clock clock,
            CampaignWakeups wakeups,
            SharedContentErasure content) {
        this.content = content;
        this.wakeups = wakeups;
        this.clock = clock;
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.chunks = chunks;
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.counters = counters;
        this.database = database;
    }

    /** Call this in the transaction that stores the notification. */
    public void createForAudience(
            Notification notification, Tenant tenant, UUID audienceId, Schedule schedule, @Nullable String file) {
        Audience audience = audiences.find(tenant.name(), audienceId).orElseThrow(() -> Problem.notFound("audience"));
        audience.requireSecretColumns(snapshots.of(notification.header()).params());
        requireAnyoneInTime(ZoneCursor.atStart(Ids.MIN, audience, schedule, tenant), schedule);
        var campaign = new Campaign(notification.id(), audienceId, false, file, schedule, audience.size(), 0, false);
        create(notification, tenant, audience, campaign);
    }

    /** Call this in the transaction that stores the notification. */
    public void createForMembers(
            Notification notification, Tenant tenant, List<AudienceMember> members, Schedule schedule) {
        var writer = new AudienceWriter(audiences, tenant.name(), schedule.from());
        Audience audience = draftAudience(
                writer, tenant, snapshots.of(notification.header()).rules(), members);
        requireAnyoneInTime(ZoneCursor.atStart(Ids.MIN, audience, schedule, tenant), schedule);
        createOwning(notification, tenant, audience, schedule);
    }

    /** For an unpublished audience that was written for this notification alone. */
    void createOwning(Notification notification, Tenant tenant, Audience audience, Schedule schedule) {
        audiences.publish(audience);
        var campaign = new Campaign(notification.id(), audience.id(), true, null, schedule, audience.size(), 0, false);
        create(notification, tenant, audience, campaign);
    }

    /** Writes a request's own recipients as an unpublished audience. */
    public Audience draftAudience(
            AudienceWriter writer, Tenant tenant, SendingRules rules, List<AudienceMember> members) {
        UserDirectory directory =
                profiles.directoryOf(tenant.name(), members.stream().map(AudienceMember::contact));
        var duplicates = new DuplicateMarker(rules);
        for (AudienceMember member : members) {
            Addressee addressee = Addressee.of(tenant.name(), rules, member, directory);
            writer.add(duplicates.mark(member, addressee), Audience.zoneOf(addressee.contact()));
        }
        return writer.finish(List.of());
    }

    private void create(Notification notification, Tenant tenant, Audience audience, Campaign campaign) {
        NotificationHeader header = notification.header().asCampaign();
        store.insert(header, campaign);
        counters.initialise(header, audience.size());
        Schedule schedule = campaign.schedule();
        start(
                header,
                ZoneCursor.atStart(notification.id(), audience, schedule, tenant),
                schedule,
                notification.control());
    }

    /**
     * Gives a campaign that has not started the schedule in {@code body}. A zone that has had its turn gets no second
     * one. Call this with the notification locked.
     */
    void reschedule(NotificationHeader header, Tenant tenant, JsonNode body, ControlState control) {
        UUID id = header.notificationId();
        Campaign campaign = store.find(List.of(id)).get(id);
        List<ZoneCursor> left = store.cursorsOf(List.of(id)).getOrDefault(id, List.of());
        if (campaign == null
                || !campaign.isUnstarted(snapshots.of(header), counters.count(header))
                || left.stream().anyMatch(cursor -> cursor.offset().position() > 0)) {
            throw Problem.wrongState("This campaign has started, so its time can no longer change.");
        }
        Duration ttl = campaign.schedule().ttl();
        Schedule schedule = Problem.readOrThrow(body, fields -> ScheduleReader.read(fields, clock.instant(), ttl));
        store.reschedule(id, schedule);
        Audience audience = audiences.find(tenant.name(), campaign.audienceId()).orElseThrow();
        Set<AudienceOffset> zones = left.stream().map(ZoneCursor::offset).collect(toSet());
        List<ZoneCursor> cursors = ZoneCursor.atStart(id, audience, schedule, tenant).stream()
                .filter(cursor -> zones.contains(cursor.offset()))
                .toList();
        // No preview comes before a new time, and a recipient who is left out cannot be brought back.
        if (cursors.stream().allMatch(ZoneCursor::localTimePassed)) {
            throw Problem.invalid("schedule_local", "has passed for every recipient");
        }
        requireAnyoneInTime(cursors, schedule);
        start(header, cursors, schedule, control);
    }

    private static void requireAnyoneInTime(List<ZoneCursor> cursors, Schedule schedule) {
        if (cursors.stream()
                .allMatch(cursor -> !schedule.expiryOf(cursor.nextDue()).isAfter(cursor.nextDue()))) {
            throw Problem.invalid("expire_at", "comes before any recipient's message is due");
        }
    }

    private void start(NotificationHeader header, List<ZoneCursor> cursors, Schedule schedule, ControlState control) {
        store.saveCursors(cursors);
        Instant lastDue =
                Collections.max(cursors.stream().map(ZoneCursor::lastDue).toList());
        notifications.updateControl(header.expiringAt(schedule.expiryOf(lastDue)), control);
        if (control != ControlState.HELD) {
            Instant firstDue =
                    Collections.min(cursors.stream().map(ZoneCursor::nextDue).toList());
            store.setDueAt(header.notificationId(), firstDue);
            if (!firstDue.isAfter(clock.instant())) {
                Database.afterCommit(() -> wakeups.wake(header.trafficClass()));
            }
        }
    }

    public Audience audience(Tenant tenant, UUID id) {
        return database.using(Pool.INTAKE, () -> audiences.find(tenant.name(), id))
                .orElseThrow(() -> Problem.notFound("audience"));
    }

    /** Refuses an audience that was sent a class that the caller may not send, as its cells may hold orders or codes. */
    public void requireToUse(Caller caller, UUID audienceId) {
        store.classesSentTo(caller.tenant().name(), audienceId).forEach(caller::requireToSend);
    }

    public void discardAudience(Tenant tenant, UUID id) {
        audience(tenant, id);
        database.runInTransaction(Pool.INTAKE, () -> {
            // An erasure locks the same notifications and chunks, in the other order.
            chunks.lock(tenant.name());
            // Discard before the check, because the discard waits for a campaign that is being accepted.
            audiences.discard(List.of(id));
            if (store.isAudienceInUse(id, clock.instant().minus(tenant.dropRepeatWindow()))) {
                throw Problem.wrongState(
                        "A notification still has to be sent to this audience, or it guards against a repeat of its file.");
            }
            content.eraseIfNoRecipientLeft(store.ofAudience(id));
        });
    }
}
