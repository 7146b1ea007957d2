package dev.barid.notification.campaign;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Addressee;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.notification.delivery.Tallies;
import dev.barid.notification.fanout.Repeats;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.policy.Schedule;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sets campaigns up. That costs a row for each zone, whatever the size of the audience. */
@Component
public class Campaigns {
    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Tallies tallies;
    private final Database database;
    private final Clock clock;

    Campaigns(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            Editions editions,
            Tallies tallies,
            Database database,
            Clock clock) {
        this.clock = clock;
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.profiles = profiles;
        this.editions = editions;
        this.tallies = tallies;
        this.database = database;
    }

    /** In the transaction that stores the notification. */
    public void toAudience(
            NotificationStore.Notification notification,
            Tenant tenant,
            UUID audienceId,
            Schedule schedule,
            @Nullable String file) {
        Audience audience = audiences.find(tenant.name(), audienceId).orElseThrow(() -> Problem.notFound("audience"));
        audience.requireUnwiped(editions.of(notification.origin()).params());
        open(
                notification,
                tenant,
                audience,
                new Campaign(
                        notification.origin().notificationId(), audienceId, false, file, schedule, audience.size(), 0));
    }

    /** In the transaction that stores the notification. */
    public void toMembers(
            NotificationStore.Notification notification, Tenant tenant, List<Member> members, Schedule schedule) {
        Audience audience = draftOf(
                new AudienceWriter(audiences, tenant.name(), schedule.from()),
                tenant,
                editions.of(notification.origin()).rules(),
                members);
        audiences.keep(audience);
        open(
                notification,
                tenant,
                audience,
                new Campaign(
                        notification.origin().notificationId(),
                        audience.id(),
                        true,
                        null,
                        schedule,
                        audience.size(),
                        0));
    }

    /** A request's own recipients, as an audience. */
    public Audience draftOf(AudienceWriter writer, Tenant tenant, SendingRules rules, List<Member> members) {
        Directory directory =
                profiles.directoryOf(tenant.name(), members.stream().map(Member::contact));
        var repeats = new Repeats(rules);
        for (Member member : members) {
            Addressee reachable = Addressee.of(tenant.name(), rules, member, directory);
            writer.add(repeats.mark(member, reachable), Audience.zoneOf(reachable.contact()));
        }
        return writer.end(List.of());
    }

    private void open(
            NotificationStore.Notification notification, Tenant tenant, Audience audience, Campaign campaign) {
        Origin origin = notification.origin();
        store.insert(origin, campaign);
        tallies.expect(origin.notificationId(), editions.of(origin).rules().channels(), audience.size());
        schedule(origin, tenant, audience, campaign.schedule(), notification.control());
    }

    /** For one that has made no delivery yet. */
    void schedule(Origin origin, Tenant tenant, Audience audience, Schedule schedule, Control control) {
        List<Cursor> cursors = Cursor.atStart(origin.notificationId(), audience, schedule, tenant);
        if (cursors.stream()
                .allMatch(cursor -> !schedule.expiryOf(cursor.nextDue()).isAfter(cursor.nextDue()))) {
            throw Problem.invalid(List.of(new Fault("expire_at", "comes before any recipient's message is due")));
        }
        store.save(cursors);
        Instant lastDue = Collections.max(cursors.stream().map(Cursor::lastDue).toList());
        notifications.steer(origin.expiringAt(schedule.expiryOf(lastDue)), control);
        if (control != Control.HELD) {
            store.wake(
                    origin.notificationId(),
                    Collections.min(cursors.stream().map(Cursor::nextDue).toList()));
        }
    }

    public Audience audience(Tenant tenant, UUID id) {
        return database.using(Pool.INTAKE, () -> audiences.find(tenant.name(), id))
                .orElseThrow(() -> Problem.notFound("audience"));
    }

    public void discardAudience(Tenant tenant, UUID id) {
        audience(tenant, id);
        database.runInTransaction(Pool.INTAKE, () -> {
            // First, as it waits for a campaign that is being accepted.
            audiences.discard(List.of(id));
            if (store.needs(id, clock.instant().minus(tenant.dropRepeatWindow()))) {
                throw new Problem(
                        Problem.Code.WRONG_STATE,
                        "A notification still has to be sent to this audience, or it guards against a repeat of its file.");
            }
        });
    }
}
