package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
import dev.barid.campaign.CampaignStore.ProgressUpdate;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.ControlPropagation;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.split.DueRecipient;
import dev.barid.fanout.FanOut;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.memory.Batches;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.AwaitingFanOut;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Creates campaigns' deliveries shortly before they are sent. A cursor commits with the deliveries that it created. */
@Component
public class CampaignExpander {
    private static final int CAMPAIGNS_PER_BATCH = 100;
    private static final int RECIPIENTS_PER_BATCH = 2_000;
    private static final String MISSING_CHUNK = "The audience lacks a chunk";
    private static final Duration RETRY_DELAY = Duration.ofMinutes(1);

    /** One campaign's part of a batch: how many members to expand in each zone. */
    private record CampaignSlice(
            AwaitingFanOut notification, Campaign campaign, CampaignPacing pacing, Map<ZoneCursor, Integer> shares) {}

    /** One chunk's part of a batch: {@code count} members of the cursor's zone, from the position {@code from}. */
    private record ChunkSlice(
            CampaignSlice slice, ZoneCursor cursor, int from, int count, AudienceStore.LazyChunk chunk) {
        String tenant() {
            return slice.notification().header().tenant();
        }

        long size() {
            return (long) slice.notification().size() + chunk.size();
        }

        List<AudienceMember> members() {
            List<AudienceMember> members = chunk.members().get();
            Assert.state(members.size() >= count, MISSING_CHUNK);
            return members.subList(0, count);
        }
    }

    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final FanOut fanOut;
    private final ContentMemory memory;
    private final Database database;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final CampaignBacklogs backlogs;
    private final CampaignWakeups wakeups;
    private final DeliveryUnitOfWork unitOfWork;
    private final SharedContentErasure content;
    private final ControlPropagation propagation;

    CampaignExpander(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            FanOut fanOut,
            ContentMemory memory,
            Database database,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock,
            CampaignBacklogs backlogs,
            CampaignWakeups wakeups,
            DeliveryUnitOfWork unitOfWork,
            SharedContentErasure content,
            ControlPropagation propagation) {
        this.propagation = propagation;
        this.content = content;
        this.unitOfWork = unitOfWork;
        this.wakeups = wakeups;
        this.backlogs = backlogs;
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.profiles = profiles;
        this.fanOut = fanOut;
        this.memory = memory;
        this.database = database;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** Expands one batch. If that moved any cursor, another run follows at once. */
    public void expandDue(TrafficClass trafficClass) {
        Pool pool = trafficClass.pool();
        List<UUID> due = database.using(pool, () -> store.due(trafficClass, clock.instant(), CAMPAIGNS_PER_BATCH));
        if (!due.isEmpty()) {
            FailureIsolation.run(
                    due,
                    ids -> {
                        if (database.inTransaction(pool, () -> expandBatch(ids))) {
                            wakeups.wake(trafficClass);
                        }
                    },
                    this::retryLater);
        }
    }

    private void retryLater(UUID campaign, RuntimeException failure) {
        failureLog.report("Making a campaign's deliveries", failure);
        alerts.raise(
                Alert.Kind.SET_ASIDE,
                "campaigns",
                "Notification " + campaign + " fails, and is tried again each minute");
        store.setDueAt(campaign, clock.instant().plus(RETRY_DELAY));
    }

    /** Returns whether any cursor moved. A campaign that does not fit in the batch stays first in line. */
    private boolean expandBatch(List<UUID> ids) {
        Instant now = clock.instant();
        List<CampaignSlice> wanted = lockAndSlice(ids, now);
        List<ChunkSlice> chunks = Batches.splitByBytes(chunkSlicesOf(wanted), ChunkSlice::size).stream()
                .findFirst()
                .orElse(List.of());
        var expanded = new HashMap<ZoneCursor, Integer>();
        if (!chunks.isEmpty()) {
            expanded.putAll(memory.withReserved(
                    chunks.stream().mapToLong(ChunkSlice::size).sum(), () -> createDeliveries(chunks)));
        }
        List<CampaignSlice> over =
                wanted.stream().filter(slice -> slice.pacing().isOver()).toList();
        over.forEach(slice -> expanded.putAll(countTheRest(slice)));
        List<ProgressUpdate> updates = wanted.stream()
                .filter(slice -> slice.shares().isEmpty()
                        || slice.shares().keySet().stream().anyMatch(expanded::containsKey))
                .map(slice -> progressOf(slice, expanded))
                .toList();
        store.saveCursors(expanded.entrySet().stream()
                .map(moved -> moved.getKey().plus(moved.getValue()))
                .toList());
        store.recordProgress(updates, now);
        Set<Campaign> finished = updates.stream()
                .filter(update -> update.dueAt() == null)
                .map(ProgressUpdate::campaign)
                .collect(toSet());
        finish(wanted.stream()
                .filter(slice -> finished.contains(slice.campaign()))
                .toList());
        // With neither a delivery nor an audience to name a recipient, no later erasure would find the shared
        // parameters.
        content.eraseIfNoRecipientLeft(over.stream()
                .map(CampaignSlice::campaign)
                .filter(Campaign::ownsAudience)
                .map(Campaign::notificationId)
                .toList());
        return !expanded.isEmpty();
    }

    /** Ends a cancelled or expired campaign without reading its audience. Returns how far each cursor has moved. */
    private Map<ZoneCursor, Integer> countTheRest(CampaignSlice slice) {
        var skipped = new HashMap<ZoneCursor, Integer>();
        var byReason = new EnumMap<StatusReason, Integer>(StatusReason.class);
        for (ZoneCursor cursor : slice.pacing().cursors()) {
            skipped.put(cursor, cursor.remaining());
            byReason.merge(slice.pacing().reasonToEnd(cursor), cursor.remaining(), Integer::sum);
        }
        byReason.forEach((reason, members) ->
                unitOfWork.endWithoutDeliveries(slice.notification().header(), members, reason));
        return skipped;
    }

    /** A share stops at the end of its last whole chunk, if it has one, so that no chunk is decrypted twice for it. */
    private List<ChunkSlice> chunkSlicesOf(List<CampaignSlice> slices) {
        var shares = new HashMap<ZoneCursor, Integer>();
        slices.forEach(slice -> shares.putAll(slice.shares()));
        if (shares.isEmpty()) {
            return List.of();
        }
        Map<ZoneCursor, List<Integer>> chunkEnds = store.chunkEndsWithin(shares);
        var offsets = new HashSet<AudienceOffset>();
        var bounds = new HashMap<ZoneCursor, List<Integer>>();
        shares.forEach((cursor, share) -> {
            var positions = new ArrayList<>(List.of(0));
            positions.addAll(chunkEnds.getOrDefault(cursor, List.of(share)));
            bounds.put(cursor, positions);
            positions
                    .subList(0, positions.size() - 1)
                    .forEach(start -> offsets.add(cursor.offset().plus(start)));
        });
        Map<AudienceOffset, AudienceStore.LazyChunk> chunks = audiences.chunksAt(offsets);
        var parts = new ArrayList<ChunkSlice>();
        for (CampaignSlice slice : slices) {
            for (ZoneCursor cursor : slice.shares().keySet()) {
                List<Integer> positions = requireNonNull(bounds.get(cursor));
                for (int i = 1; i < positions.size(); i++) {
                    AudienceOffset from = cursor.offset().plus(positions.get(i - 1));
                    int count = positions.get(i) - positions.get(i - 1);
                    parts.add(new ChunkSlice(
                            slice, cursor, from.position(), count, requireNonNull(chunks.get(from), MISSING_CHUNK)));
                }
            }
        }
        return parts;
    }

    /** Returns how many members each cursor has expanded. */
    private Map<ZoneCursor, Integer> createDeliveries(List<ChunkSlice> chunks) {
        var membersByChunk = new LinkedHashMap<ChunkSlice, List<AudienceMember>>();
        chunks.forEach(chunk -> membersByChunk.put(chunk, chunk.members()));
        UserDirectory directory = profiles.directoryOf(membersByChunk.entrySet().stream()
                .flatMap(entry -> AudienceMember.usersAmong(entry.getKey().tenant(), entry.getValue())));
        var recipients = new ArrayList<DueRecipient>();
        var expanded = new HashMap<ZoneCursor, Integer>();
        membersByChunk.forEach((chunk, members) -> {
            recipients.addAll(recipientsOf(chunk, members));
            expanded.merge(chunk.cursor(), members.size(), Integer::sum);
        });
        // Consecutive ids are stored as one range.
        fanOut.save(recipients, directory, Ids.inBlocks(clock));
        return expanded;
    }

    private static ProgressUpdate progressOf(CampaignSlice slice, Map<ZoneCursor, Integer> expanded) {
        int members = 0;
        var moved = new ArrayList<ZoneCursor>();
        for (ZoneCursor cursor : slice.pacing().cursors()) {
            int inZone = expanded.getOrDefault(cursor, 0);
            members += inZone;
            moved.add(cursor.plus(inZone));
        }
        return new ProgressUpdate(
                slice.campaign(), members, slice.pacing().nextRun(moved).orElse(null));
    }

    /** Takes campaigns in the order given, until the batch is full. */
    private List<CampaignSlice> lockAndSlice(List<UUID> ids, Instant now) {
        Map<UUID, AwaitingFanOut> locked = notifications.tryLockForFanOut(ids).stream()
                .collect(toMap(notification -> notification.header().notificationId(), notification -> notification));
        Map<UUID, Campaign> campaigns = store.find(locked.keySet());
        Map<UUID, List<ZoneCursor>> cursors = store.cursorsOf(locked.keySet());
        Set<UUID> runningLow = backlogs.runningLow(
                locked.values().stream().map(AwaitingFanOut::header).toList());
        var slices = new ArrayList<CampaignSlice>();
        int left = RECIPIENTS_PER_BATCH;
        for (UUID id : ids) {
            AwaitingFanOut notification = locked.get(id);
            if (notification != null && left > 0) {
                Campaign campaign = requireNonNull(campaigns.get(id));
                NotificationHeader header = notification.header();
                ControlState control = notification.notification().control();
                List<ZoneCursor> own = requireNonNull(cursors.get(id));
                var pacing = new CampaignPacing(control, campaign.schedule(), header.expiresAt(), own, now);
                // The room is a whole batch or nothing, so that a slow account is not fed one row at a time.
                int room = runningLow.contains(id) ? RECIPIENTS_PER_BATCH : 0;
                Map<ZoneCursor, Integer> shares = pacing.allocate(room, left);
                left -= shares.values().stream().mapToInt(Integer::intValue).sum();
                slices.add(new CampaignSlice(notification, campaign, pacing, shares));
            }
        }
        return slices;
    }

    private List<DueRecipient> recipientsOf(ChunkSlice chunk, List<AudienceMember> members) {
        AwaitingFanOut notification = chunk.slice().notification();
        RenderCheck renderCheck = fanOut.renderCheckOf(notifications.decrypt(notification));
        Schedule schedule = chunk.slice().campaign().schedule();
        var recipients = new ArrayList<DueRecipient>(members.size());
        int position = chunk.from();
        for (AudienceMember member : members) {
            Instant due = chunk.cursor().timetable().dueAt(position++);
            NotificationHeader header = notification.header().expiringAt(schedule.expiryOf(due));
            boolean expiresLast =
                    header.expiresAt().equals(notification.header().expiresAt());
            recipients.add(new DueRecipient(
                    header,
                    renderCheck,
                    member,
                    due,
                    chunk.cursor().stopReason(),
                    expiresLast ? Delivery::markExpiringWithCampaign : DueRecipient.UNMARKED));
        }
        return recipients;
    }

    /** Wipes the secrets and the own audience of each campaign that has created its last delivery, and sets its timer. */
    private void finish(List<CampaignSlice> slices) {
        if (slices.isEmpty()) {
            return;
        }
        List<Campaign> finished = slices.stream().map(CampaignSlice::campaign).toList();
        notifications.markFannedOut(
                finished.stream().map(Campaign::notificationId).toList());
        audiences.discard(finished.stream()
                .filter(Campaign::ownsAudience)
                .map(Campaign::audienceId)
                .toList());
        propagation.beginAtExpiry(
                slices.stream().map(slice -> slice.notification().header()).toList());
    }
}
