package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.audience.AudienceStore;
import dev.barid.campaign.CampaignStore.DueCampaign;
import dev.barid.campaign.CampaignStore.ProgressUpdate;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.ControlPropagation;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.SerialStages;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.outbox.OutboxEntries;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;

/**
 * Moves campaigns' cursors over the members that are due, and leaves those as slices for any node to expand. One node at a
 * time can move a cursor, so it plans with no lock, and locks the campaign only to write.
 */
@Component
public class CampaignSlicer {
    private static final int CAMPAIGNS_PER_BATCH = 100;
    private static final Duration RETRY_DELAY = Duration.ofMinutes(1);

    /**
     * @param shares by how many members each cursor is to move
     * @param hasSlices whether earlier slices are still to be expanded
     */
    private record Plan(
            DueCampaign due,
            Notification notification,
            Campaign campaign,
            CampaignPacing pacing,
            Map<ZoneCursor, Integer> shares,
            boolean hasSlices) {

        NotificationHeader header() {
            return notification.header();
        }

        List<ZoneCursor> moved() {
            return shares.entrySet().stream()
                    .map(share -> share.getKey().plus(share.getValue()))
                    .toList();
        }

        /** Null once every member has been expanded or counted. */
        @Nullable
        Instant nextRun() {
            boolean awaitsSlices = hasSlices || (!shares.isEmpty() && !pacing.isOver());
            return pacing.nextRun(pacing.cursors().stream()
                            .map(cursor -> cursor.plus(shares.getOrDefault(cursor, 0)))
                            .toList())
                    .orElse(awaitsSlices ? pacing.now() : null);
        }

        boolean changesNothing() {
            return shares.isEmpty() && pacing.now().equals(nextRun());
        }

        ProgressUpdate progress() {
            return new ProgressUpdate(
                    due, shares.values().stream().mapToInt(Integer::intValue).sum(), nextRun());
        }
    }

    private final CampaignStore store;
    private final SliceStore slices;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final CampaignBacklogs backlogs;
    private final CampaignWakeups wakeups;
    private final OutboxEntries outbox;
    private final DeliveryUnitOfWork unitOfWork;
    private final SharedContentErasure content;
    private final ControlPropagation propagation;
    private final Database database;
    private final Shards shards;
    private final SerialStages stages;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;

    CampaignSlicer(
            CampaignStore store,
            SliceStore slices,
            NotificationStore notifications,
            AudienceStore audiences,
            CampaignBacklogs backlogs,
            CampaignWakeups wakeups,
            OutboxEntries outbox,
            DeliveryUnitOfWork unitOfWork,
            SharedContentErasure content,
            ControlPropagation propagation,
            Database database,
            Shards shards,
            SerialStages stages,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock) {
        this.store = store;
        this.slices = slices;
        this.notifications = notifications;
        this.audiences = audiences;
        this.backlogs = backlogs;
        this.wakeups = wakeups;
        this.outbox = outbox;
        this.unitOfWork = unitOfWork;
        this.content = content;
        this.propagation = propagation;
        this.database = database;
        this.shards = shards;
        this.stages = stages;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** Campaigns wait while a worker is down, or all that they sent would pile up on the coordinator. */
    public void sliceDue(TrafficClass trafficClass) {
        if (!shards.areReachable()) {
            return;
        }
        List<DueCampaign> due = database.using(
                trafficClass.pool(), () -> store.due(trafficClass, clock.instant(), CAMPAIGNS_PER_BATCH));
        if (!due.isEmpty()) {
            FailureIsolation.run(
                    due, some -> slice(trafficClass, some, due.size() == CAMPAIGNS_PER_BATCH), this::retryLater);
        }
    }

    /** @param othersWait whether more campaigns may be due, in which case even an idle one goes to the back of the line */
    private void slice(TrafficClass trafficClass, List<DueCampaign> due, boolean othersWait) {
        Pool pool = trafficClass.pool();
        List<Plan> plans = database.using(pool, () -> plan(due)).stream()
                .filter(plan -> othersWait || !plan.changesNothing())
                .toList();
        if (plans.isEmpty()) {
            return;
        }
        try {
            database.runInTransaction(pool, () -> write(plans));
            if (othersWait && !plans.stream().allMatch(Plan::changesNothing)) {
                wakeups.wake(trafficClass);
            }
        } catch (OptimisticLockingFailureException stale) {
            wakeups.wake(trafficClass);
        }
    }

    private void retryLater(DueCampaign campaign, RuntimeException failure) {
        failureLog.report("Moving a campaign's cursor", failure);
        alerts.raise(
                Alert.Kind.SET_ASIDE,
                "campaigns",
                "Notification " + campaign.id() + " fails, and is tried again each minute");
        store.setDueAt(campaign.id(), clock.instant().plus(RETRY_DELAY));
    }

    /** It reads in the order in which members move, so that none is missed. */
    private List<Plan> plan(List<DueCampaign> due) {
        Map<UUID, DueCampaign> byId = due.stream().collect(toMap(DueCampaign::id, each -> each));
        Set<UUID> ids = byId.keySet();
        Instant now = clock.instant();
        List<Notification> found = notifications.find(ids);
        Map<UUID, Campaign> campaigns = store.find(ids);
        Map<UUID, List<ZoneCursor>> cursors = store.cursorsOf(ids);
        Map<UUID, Integer> sliced = slices.membersOf(ids);
        Map<UUID, CampaignBacklogs.Room> rooms =
                backlogs.roomOf(found.stream().map(Notification::header).toList(), sliced);
        var plans = new ArrayList<Plan>();
        for (Notification notification : found) {
            UUID id = notification.id();
            Campaign campaign = requireNonNull(campaigns.get(id));
            var pacing = new CampaignPacing(
                    notification.control(),
                    campaign.schedule(),
                    notification.header().expiresAt(),
                    cursors.getOrDefault(id, List.of()),
                    now);
            CampaignBacklogs.Room room = requireNonNull(rooms.get(id));
            Map<ZoneCursor, Integer> shares = pacing.isOver()
                    ? pacing.cursors().stream().collect(toMap(cursor -> cursor, ZoneCursor::remaining))
                    : pacing.allocate(room.inLanes(), room.inSlices());
            plans.add(new Plan(
                    requireNonNull(byId.get(id)), notification, campaign, pacing, shares, sliced.containsKey(id)));
        }
        return plans;
    }

    /** The locks come last, so that they are held for the fewest round trips. */
    private void write(List<Plan> plans) {
        plans.stream().filter(plan -> plan.pacing().isOver()).forEach(this::countTheRest);
        addSlices(plans.stream().filter(plan -> !plan.pacing().isOver()).toList());
        List<ProgressUpdate> updates = plans.stream().map(Plan::progress).toList();
        List<ZoneCursor> moved =
                plans.stream().flatMap(plan -> plan.moved().stream()).toList();
        Database.afterCommit(stages.begin(SerialStages.Stage.CURSOR));
        if (!store.recordProgress(updates, moved, clock.instant())) {
            throw new OptimisticLockingFailureException("A campaign has changed since it was read");
        }
        finish(plans.stream().filter(plan -> plan.nextRun() == null).toList());
    }

    /** Ends a cancelled or expired campaign without reading its audience. */
    private void countTheRest(Plan plan) {
        plan.shares()
                .forEach((cursor, members) -> unitOfWork.endWithoutDeliveries(
                        plan.header(), members, plan.pacing().reasonToEnd(cursor)));
    }

    private void addSlices(List<Plan> plans) {
        Instant now = clock.instant();
        var made = new ArrayList<Slice>();
        var weightsByOwner = new HashMap<NotificationHeader, Map<UUID, Integer>>();
        for (Plan plan : plans) {
            plan.shares().forEach((cursor, share) -> {
                for (int from = 0; from < share; from += Slice.MAX_MEMBERS) {
                    var slice = new Slice(Ids.at(now), cursor.plus(from), Math.min(Slice.MAX_MEMBERS, share - from));
                    made.add(slice);
                    weightsByOwner
                            .computeIfAbsent(plan.header(), any -> new HashMap<>())
                            .put(slice.id(), slice.members());
                }
            });
        }
        if (!made.isEmpty()) {
            slices.add(made);
            weightsByOwner.forEach((header, weights) ->
                    outbox.addEach(NotificationLanes.slices(header.trafficClass()), header.tenant(), weights));
        }
    }

    /** Wipes the secrets and the own audience of each campaign that has made its last delivery, and sets its timer. */
    private void finish(List<Plan> plans) {
        if (plans.isEmpty()) {
            return;
        }
        notifications.markFannedOut(
                plans.stream().map(plan -> plan.notification().id()).toList());
        List<Plan> withOwnAudience =
                plans.stream().filter(plan -> plan.campaign().ownsAudience()).toList();
        audiences.discard(withOwnAudience.stream()
                .map(plan -> plan.campaign().audienceId())
                .toList());
        propagation.beginAtExpiry(plans.stream().map(Plan::header).toList());
        // If no delivery names a recipient, no later erasure would find the parameters once the audience has gone.
        content.eraseIfNoRecipientLeft(
                withOwnAudience.stream().map(plan -> plan.notification().id()).toList());
    }
}
