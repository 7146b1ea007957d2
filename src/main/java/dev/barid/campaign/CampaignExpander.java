package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
import dev.barid.campaign.CampaignStore.ProgressUpdate;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.fanout.FanOut;
import dev.barid.delivery.fanout.RecipientSplitter;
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
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongBiFunction;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Creates campaigns' deliveries shortly before they are sent. A cursor commits with the deliveries that it created. */
@Component
public class CampaignExpander {
    private static final int CAMPAIGNS_PER_BATCH = 100;
    private static final int RECIPIENTS_PER_BATCH = 1_000;
    private static final int MAX_BATCHES_PER_RUN = 20;
    private static final int SECONDS_READY = 4;
    private static final int PROBE_ROOM_PER_SECOND = 100;
    private static final int MAX_PROBE_ROOM = 50_000;
    private static final String MISSING_CHUNK = "The audience lacks a chunk";
    private static final Duration RETRY_DELAY = Duration.ofMinutes(1);

    /** One campaign's part of a batch: how many members to expand in each zone. */
    private record CampaignSlice(
            AwaitingFanOut notification, Campaign campaign, CampaignPacing pacing, Map<ZoneCursor, Integer> shares) {}

    /** One zone's part of a batch. */
    private record ZoneSlice(CampaignSlice slice, ZoneCursor cursor, AudienceStore.LazyChunk chunk) {
        String tenant() {
            return slice.notification().header().tenant();
        }

        long size() {
            return (long) slice.notification().size() + chunk.size();
        }

        List<AudienceMember> members() {
            List<AudienceMember> members = chunk.members().get().stream()
                    .limit(slice.shares().getOrDefault(cursor, 0))
                    .toList();
            Assert.state(!members.isEmpty(), MISSING_CHUNK);
            return members;
        }
    }

    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final TypeSnapshotStore snapshots;
    private final Accounts accounts;
    private final AccountHealth health;
    private final FanOut fanOut;
    private final ContentMemory memory;
    private final CampaignCounters counters;
    private final Database database;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;

    CampaignExpander(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            TypeSnapshotStore snapshots,
            Accounts accounts,
            AccountHealth health,
            FanOut fanOut,
            ContentMemory memory,
            CampaignCounters counters,
            Database database,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock) {
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.accounts = accounts;
        this.health = health;
        this.fanOut = fanOut;
        this.memory = memory;
        this.counters = counters;
        this.database = database;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    public void expandDue(TrafficClass trafficClass) {
        Pool pool = trafficClass.pool();
        var moved = new AtomicBoolean(true);
        for (int batch = 0; batch < MAX_BATCHES_PER_RUN && moved.getAndSet(false); batch++) {
            List<UUID> due = database.using(pool, () -> store.due(trafficClass, clock.instant(), CAMPAIGNS_PER_BATCH));
            if (!due.isEmpty()) {
                FailureIsolation.run(
                        due,
                        ids -> moved.compareAndSet(false, database.inTransaction(pool, () -> expandBatch(ids))),
                        this::retryLater);
            }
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

    /** Returns whether any delivery was created. A campaign that does not fit in the batch stays first in line. */
    private boolean expandBatch(List<UUID> ids) {
        Instant now = clock.instant();
        List<CampaignSlice> wanted = lockAndSlice(ids, now);
        List<ZoneSlice> zones = Batches.splitByBytes(zoneSlicesOf(wanted), ZoneSlice::size).stream()
                .findFirst()
                .orElse(List.of());
        Map<ZoneCursor, Integer> expanded =
                memory.withReserved(zones.stream().mapToLong(ZoneSlice::size).sum(), () -> createDeliveries(zones));
        List<ProgressUpdate> updates = wanted.stream()
                .filter(slice -> slice.shares().isEmpty()
                        || slice.shares().keySet().stream().anyMatch(expanded::containsKey))
                .map(slice -> progressOf(slice, expanded))
                .toList();
        store.saveCursors(expanded.entrySet().stream()
                .map(moved -> moved.getKey().plus(moved.getValue()))
                .toList());
        store.recordProgress(updates, now);
        finish(updates.stream()
                .filter(update -> update.dueAt() == null)
                .map(ProgressUpdate::campaign)
                .toList());
        return !expanded.isEmpty();
    }

    private List<ZoneSlice> zoneSlicesOf(List<CampaignSlice> slices) {
        Map<AudienceOffset, AudienceStore.LazyChunk> chunks = audiences.chunksAt(slices.stream()
                .flatMap(slice -> slice.shares().keySet().stream())
                .map(ZoneCursor::offset)
                .collect(toSet()));
        return slices.stream()
                .flatMap(slice -> slice.shares().keySet().stream()
                        .map(cursor -> new ZoneSlice(
                                slice, cursor, requireNonNull(chunks.get(cursor.offset()), MISSING_CHUNK))))
                .toList();
    }

    /** Returns how many members each cursor has expanded. */
    private Map<ZoneCursor, Integer> createDeliveries(List<ZoneSlice> zones) {
        var membersByZone = new LinkedHashMap<ZoneSlice, List<AudienceMember>>();
        zones.forEach(zone -> membersByZone.put(zone, zone.members()));
        UserDirectory directory = profiles.directoryOf(membersByZone.entrySet().stream()
                .flatMap(entry -> AudienceMember.usersAmong(entry.getKey().tenant(), entry.getValue())));
        var pending = new ArrayList<FanOut.Pending>();
        var expanded = new HashMap<ZoneCursor, Integer>();
        membersByZone.forEach((zone, members) -> {
            pending.addAll(pendingOf(zone.slice(), zone.cursor(), members, directory));
            expanded.put(zone.cursor(), members.size());
        });
        fanOut.save(pending);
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
        ToLongBiFunction<UUID, Channel> ready = counters.countDue(locked.keySet());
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
                Map<ZoneCursor, Integer> shares = pacing.allocate(roomInLanes(header, ready), left);
                left -= shares.values().stream().mapToInt(Integer::intValue).sum();
                slices.add(new CampaignSlice(notification, campaign, pacing, shares));
            }
        }
        return slices;
    }

    /**
     * Keeps a few seconds of work ready. The room is a whole batch or nothing, so that a slow account is not fed one
     * row at a time. Any channel that runs low makes room, so no channel waits for a slower channel.
     */
    private int roomInLanes(NotificationHeader header, ToLongBiFunction<UUID, Channel> ready) {
        boolean anyRunsLow = snapshots.of(header).rules().channels().stream().anyMatch(channel -> {
            double rate = accounts.of(channel).stream()
                    .mapToDouble(account -> account.limits().rate().perSecond())
                    .sum();
            return ready.applyAsLong(header.notificationId(), channel)
                    < Math.max(RECIPIENTS_PER_BATCH, rate * SECONDS_READY) + roomForProbes(header, channel);
        });
        return anyRunsLow ? RECIPIENTS_PER_BATCH : 0;
    }

    /**
     * Extra room while a run of refusals pauses an account. The refused rows may outnumber the ready deliveries, and
     * only a probe to a recipient beyond them ends the pause.
     */
    private long roomForProbes(NotificationHeader header, Channel channel) {
        return accounts.of(channel).stream()
                .map(account -> new Pause.Scope(account.name(), header.tenant(), header.trafficClass()))
                .flatMap(work -> health.pauseOfRun(work).stream())
                .mapToLong(pause ->
                        Duration.between(pause.since(), clock.instant()).toSeconds())
                .map(seconds -> Math.min(seconds * PROBE_ROOM_PER_SECOND, MAX_PROBE_ROOM))
                .max()
                .orElse(0);
    }

    private List<FanOut.Pending> pendingOf(
            CampaignSlice slice, ZoneCursor cursor, List<AudienceMember> members, UserDirectory directory) {
        AwaitingFanOut notification = slice.notification();
        RecipientSplitter splitter = fanOut.splitterOf(notifications.decrypt(notification));
        StatusReason stopReason =
                slice.pacing().control() == ControlState.CANCELLED ? StatusReason.CANCELLED : cursor.stopReason();
        var pending = new ArrayList<FanOut.Pending>();
        int position = cursor.offset().position();
        for (AudienceMember member : members) {
            Instant expiry =
                    slice.campaign().schedule().expiryOf(cursor.timetable().dueAt(position++));
            NotificationHeader header = notification.header().expiringAt(expiry);
            pending.add(new FanOut.Pending(
                    notification, () -> splitter.deliveriesOf(header, member, directory, stopReason)));
        }
        return pending;
    }

    /** Wipes the secrets and the own audience of each campaign that has created its last delivery. */
    private void finish(List<Campaign> finished) {
        if (!finished.isEmpty()) {
            notifications.markFannedOut(
                    finished.stream().map(Campaign::notificationId).toList());
            audiences.discard(finished.stream()
                    .filter(Campaign::ownsAudience)
                    .map(Campaign::audienceId)
                    .toList());
        }
    }
}
