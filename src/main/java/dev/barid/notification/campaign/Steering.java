package dev.barid.notification.campaign;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.notification.Attachments;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.ScheduleReader;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.delivery.Count;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.Revisits;
import dev.barid.notification.delivery.Tallies;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.policy.Schedule;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Cancels, pauses, resumes and approves. Each holds from its commit, as every claim reads it. */
@Component
public class Steering {
    private final NotificationStore notifications;
    private final CampaignStore store;
    private final Campaigns campaigns;
    private final AudienceStore audiences;
    private final Revisits revisits;
    private final Tallies tallies;
    private final Editions editions;
    private final Attachments attachments;
    private final Database database;
    private final Clock clock;

    Steering(
            NotificationStore notifications,
            CampaignStore store,
            Campaigns campaigns,
            AudienceStore audiences,
            Revisits revisits,
            Tallies tallies,
            Editions editions,
            Attachments attachments,
            Database database,
            Clock clock) {
        this.notifications = notifications;
        this.store = store;
        this.campaigns = campaigns;
        this.audiences = audiences;
        this.revisits = revisits;
        this.tallies = tallies;
        this.editions = editions;
        this.attachments = attachments;
        this.database = database;
        this.clock = clock;
    }

    public void cancel(Caller caller, UUID id) {
        steer(caller, id, EnumSet.allOf(Control.class), Control.CANCELLED);
    }

    /** What has not left yet cannot go without them, so it is cancelled. */
    public void eraseAttachments(Caller caller, UUID id) {
        cancel(caller, id);
        database.runInTransaction(Pool.INTAKE, () -> attachments.erase(id));
    }

    public void pause(Caller caller, UUID id) {
        steer(caller, id, EnumSet.of(Control.ACTIVE, Control.PAUSED), Control.PAUSED);
    }

    public void resume(Caller caller, UUID id) {
        steer(caller, id, EnumSet.of(Control.ACTIVE, Control.PAUSED), Control.ACTIVE);
    }

    /** Its time to live counts from now, or from the schedule that {@code body} sets. */
    public void approve(Caller caller, UUID id, JsonNode body) {
        database.runInTransaction(Pool.INTAKE, () -> {
            Origin origin = lock(caller, id, EnumSet.of(Control.HELD)).origin();
            Campaign campaign = requireNonNull(store.find(List.of(id)).get(id));
            Schedule schedule = Problem.unlessValid(
                    body,
                    fields -> ScheduleReader.read(
                            fields, clock.instant(), campaign.schedule().ttl()));
            store.reschedule(id, schedule);
            campaigns.schedule(
                    origin,
                    caller.tenant(),
                    audiences.find(origin.tenant(), campaign.audienceId()).orElseThrow(),
                    schedule,
                    Control.ACTIVE);
        });
    }

    private void steer(Caller caller, UUID id, Set<Control> from, Control to) {
        database.runInTransaction(Pool.INTAKE, () -> {
            NotificationStore.Notification notification = lock(caller, id, from);
            if (notification.control() != to && (to != Control.CANCELLED || hasAnythingToStop(notification.origin()))) {
                notifications.steer(notification.origin(), to);
                store.wake(id, clock.instant());
                if (to != Control.PAUSED) {
                    revisits.begin(notification.origin(), to);
                }
            }
        });
        // The newest deliveries now, so that the answer's counts show it. For most notifications that is all of them.
        revisits.step(Pool.INTAKE, id);
    }

    /** One that has run its course stays done: to call it cancelled would say that something was not sent. */
    private boolean hasAnythingToStop(Origin origin) {
        List<Count> counts = tallies.count(origin);
        boolean mayFallBack = !editions.of(origin).rules().fallback().isEmpty();
        return counts.isEmpty()
                || counts.stream()
                        .map(Count::state)
                        .anyMatch(state -> state.isPending()
                                || state == DeliveryState.DEAD_LETTER
                                || (mayFallBack && state.awaitsNews()));
    }

    private NotificationStore.Notification lock(Caller caller, UUID id, Set<Control> allowed) {
        NotificationStore.Notification notification =
                notifications.lock(caller.tenant().name(), id).orElseThrow(() -> Problem.notFound("notification"));
        caller.requireToSend(notification.origin().trafficClass());
        if (!allowed.contains(notification.control())) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    switch (notification.control()) {
                        case HELD -> "This notification waits for approval.";
                        case CANCELLED -> "This notification was cancelled.";
                        case ACTIVE, PAUSED -> "This notification does not wait for approval.";
                    });
        }
        return notification;
    }
}
