package dev.barid.campaign;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.Caller;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.ControlPropagation;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.fanout.FanOut;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.ScheduledRequestStore;
import dev.barid.queue.WorkStore;
import dev.barid.workflow.RunControl;
import dev.barid.workflow.RunStore;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cancels, pauses, resumes and approves notifications. Every claim reads the state, so a change holds at once. */
@Component
public class CampaignControl {
    private final NotificationStore notifications;
    private final CampaignStore store;
    private final CampaignService campaigns;
    private final ControlPropagation propagation;
    private final CampaignCounters counters;
    private final AttachmentStore attachments;
    private final Database database;
    private final Clock clock;
    private final CampaignWakeups wakeups;
    private final ScheduledRequestStore scheduled;
    private final FanOut fanOut;
    private final WorkStore work;
    private final RunControl runControl;
    private final RunStore runs;
    private final TopicExpander topics;
    private final SliceStore slices;

    CampaignControl(
            NotificationStore notifications,
            CampaignStore store,
            CampaignService campaigns,
            ControlPropagation propagation,
            CampaignCounters counters,
            AttachmentStore attachments,
            Database database,
            Clock clock,
            CampaignWakeups wakeups,
            ScheduledRequestStore scheduled,
            FanOut fanOut,
            WorkStore work,
            RunControl runControl,
            RunStore runs,
            TopicExpander topics,
            SliceStore slices) {
        this.topics = topics;
        this.runs = runs;
        this.runControl = runControl;
        this.work = work;
        this.fanOut = fanOut;
        this.scheduled = scheduled;
        this.wakeups = wakeups;
        this.notifications = notifications;
        this.store = store;
        this.campaigns = campaigns;
        this.propagation = propagation;
        this.counters = counters;
        this.attachments = attachments;
        this.database = database;
        this.clock = clock;
        this.slices = slices;
    }

    public void cancel(Caller caller, UUID id) {
        changeState(caller, id, EnumSet.allOf(ControlState.class), ControlState.CANCELLED);
        fireTimerOf(id);
    }

    /** In a transaction of its own, as the outbox locks a scheduled request's timer before the notification. */
    void fireTimerOf(UUID id) {
        database.runInTransaction(
                Pool.INTAKE,
                () -> scheduled.find(id).ifPresent(request -> {
                    work.remove(List.of(id));
                    fanOut.process(List.of(id));
                }));
    }

    /** Also cancels the notification, because its unsent messages cannot go without the attachments. */
    public void eraseAttachments(Caller caller, UUID id) {
        cancel(caller, id);
        database.runInTransaction(Pool.INTAKE, () -> attachments.erase(id));
    }

    public void pause(Caller caller, UUID id) {
        changeState(caller, id, EnumSet.of(ControlState.ACTIVE, ControlState.PAUSED), ControlState.PAUSED);
    }

    public void resume(Caller caller, UUID id) {
        changeState(caller, id, EnumSet.of(ControlState.ACTIVE, ControlState.PAUSED), ControlState.ACTIVE);
    }

    /** The time to live counts from now, or from the schedule that {@code body} sets. */
    public void approve(Caller caller, UUID id, JsonNode body) {
        database.runInTransaction(Pool.INTAKE, () -> {
            NotificationHeader header =
                    lock(caller, id, EnumSet.of(ControlState.HELD)).header();
            campaigns.reschedule(header, caller.tenant(), body, ControlState.ACTIVE);
        });
    }

    /** A paused campaign stays paused, and an {@code expire_at} that it was given still holds. */
    public void reschedule(Caller caller, UUID id, ObjectNode schedule) {
        database.runInTransaction(Pool.INTAKE, () -> {
            Notification notification = lock(caller, id, EnumSet.of(ControlState.ACTIVE, ControlState.PAUSED));
            Optional.ofNullable(store.find(List.of(id)).get(id))
                    .map(campaign -> campaign.schedule().expireAt())
                    .ifPresent(expiry -> schedule.put("expire_at", expiry.toString()));
            campaigns.reschedule(notification.header(), caller.tenant(), schedule, notification.control());
        });
    }

    private void changeState(Caller caller, UUID id, Set<ControlState> from, ControlState to) {
        database.runInTransaction(Pool.INTAKE, () -> change(lock(caller, id, from), to));
        if (to != ControlState.PAUSED) {
            reachFirst(id);
        }
    }

    /** In the transaction that has locked it. Returns whether that changed anything. */
    @CanIgnoreReturnValue
    boolean change(Notification notification, ControlState to) {
        NotificationHeader header = notification.header();
        if (notification.control() == to || (to == ControlState.CANCELLED && !hasAnythingToStop(header))) {
            return false;
        }
        notifications.updateControl(header, to);
        if (header.campaign()) {
            slices.lockAllOf(header.notificationId());
        }
        store.setDueAt(header.notificationId(), clock.instant());
        Database.afterCommit(() -> wakeups.wake(header.trafficClass()));
        if (to != ControlState.PAUSED) {
            propagation.begin(header);
            runControl.begin(header);
        }
        if (to == ControlState.CANCELLED) {
            topics.wake(header);
        }
        return true;
    }

    /** Updates the first runs and deliveries at once, so that the reply shows it. Usually that is all of them. */
    void reachFirst(UUID id) {
        runControl.reachFirst(Pool.INTAKE, id);
        propagation.reachNewest(Pool.INTAKE, id);
    }

    /** A finished notification stays done, because "cancelled" would imply that something was not sent. */
    private boolean hasAnythingToStop(NotificationHeader header) {
        UUID id = header.notificationId();
        Campaign campaign = store.find(List.of(id)).get(id);
        // Runs are asked for before deliveries, as a run that ends leaves deliveries.
        if (campaign == null) {
            return notifications.awaitsFanOut(id) || runs.hasUnfinished(id) || propagation.hasAnyToStop(id);
        }
        return !campaign.finished()
                || runs.hasUnfinished(id)
                || counters.count(header).stream()
                        .map(DeliveryCount::state)
                        .anyMatch(state -> state.isPending() || state == DeliveryState.DEAD_LETTER);
    }

    /** One that has moved to history has expired, and needs no lock. */
    private Notification lock(Caller caller, UUID id, Set<ControlState> allowed) {
        String tenant = caller.tenant().name();
        Notification notification = notifications
                .lock(tenant, id)
                .or(() -> notifications.find(tenant, id))
                .orElseThrow(() -> Problem.notFound("notification"));
        caller.requireToSend(notification.header().trafficClass());
        if (!allowed.contains(notification.control())) {
            throw Problem.wrongState(
                    switch (notification.control()) {
                        case HELD -> "This notification waits for approval.";
                        case CANCELLED -> "This notification was cancelled.";
                        case ACTIVE, PAUSED -> "This notification does not wait for approval.";
                    });
        }
        return notification;
    }
}
