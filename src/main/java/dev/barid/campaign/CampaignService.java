package dev.barid.campaign;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.fanout.DuplicateMarker;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Creates campaigns. That costs one row for each time zone, whatever the size of the audience. */
@Component
public class CampaignService {
    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final CampaignCounters counters;
    private final Database database;
    private final Clock clock;

    CampaignService(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            CampaignCounters counters,
            Database database,
            Clock clock) {
        this.clock = clock;
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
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
        create(notification, tenant, audience, false, schedule, file);
    }

    /** Call this in the transaction that stores the notification. */
    public void createForMembers(
            Notification notification, Tenant tenant, List<AudienceMember> members, Schedule schedule) {
        Audience audience = draftAudience(
                new AudienceWriter(audiences, tenant.name(), schedule.from()),
                tenant,
                snapshots.of(notification.header()).rules(),
                members);
        audiences.publish(audience);
        create(notification, tenant, audience, true, schedule, null);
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

    private void create(
            Notification notification,
            Tenant tenant,
            Audience audience,
            boolean ownsAudience,
            Schedule schedule,
            @Nullable String file) {
        NotificationHeader header = notification.header();
        store.insert(
                header,
                new Campaign(header.notificationId(), audience.id(), ownsAudience, file, schedule, audience.size(), 0));
        counters.initialise(
                header.notificationId(), snapshots.of(header).rules().channels(), audience.size());
        schedule(header, tenant, audience, schedule, notification.control());
    }

    /** Sets the cursors to their start. The campaign must have no deliveries yet. */
    void schedule(
            NotificationHeader header, Tenant tenant, Audience audience, Schedule schedule, ControlState control) {
        List<ZoneCursor> cursors = ZoneCursor.atStart(header.notificationId(), audience, schedule, tenant);
        if (cursors.stream()
                .allMatch(cursor -> !schedule.expiryOf(cursor.nextDue()).isAfter(cursor.nextDue()))) {
            throw Problem.invalid(List.of(new Fault("expire_at", "comes before any recipient's message is due")));
        }
        store.saveCursors(cursors);
        Instant lastDue =
                Collections.max(cursors.stream().map(ZoneCursor::lastDue).toList());
        notifications.updateControl(header.expiringAt(schedule.expiryOf(lastDue)), control);
        if (control != ControlState.HELD) {
            store.setDueAt(
                    header.notificationId(),
                    Collections.min(cursors.stream().map(ZoneCursor::nextDue).toList()));
        }
    }

    public Audience audience(Tenant tenant, UUID id) {
        return database.using(Pool.INTAKE, () -> audiences.find(tenant.name(), id))
                .orElseThrow(() -> Problem.notFound("audience"));
    }

    public void discardAudience(Tenant tenant, UUID id) {
        audience(tenant, id);
        database.runInTransaction(Pool.INTAKE, () -> {
            // Discard before the check, because the discard waits for a campaign that is being accepted.
            audiences.discard(List.of(id));
            if (store.isAudienceInUse(id, clock.instant().minus(tenant.dropRepeatWindow()))) {
                throw new Problem(
                        Problem.Code.WRONG_STATE,
                        "A notification still has to be sent to this audience, or it guards against a repeat of its file.");
            }
        });
    }
}
