package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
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
import dev.barid.notification.model.TypeSnapshots;
import dev.barid.queue.FailureIsolation;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongBiFunction;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Makes campaigns' deliveries a little ahead of their release. A cursor commits with the deliveries that it made. */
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

    /** One campaign's part of a set. */
    private record CampaignSlice(
            NotificationStore.AwaitingFanOut notification,
            Campaign campaign,
            CampaignPacing pace,
            Map<ZoneCursor, Integer> shares) {}

    /** What one cursor adds to a set. */
    private record ZoneSlice(CampaignSlice turn, ZoneCursor cursor, AudienceStore.LazyChunk chunk) {
        long size() {
            return (long) turn.notification().size() + chunk.size();
        }

        List<AudienceMember> members() {
            List<AudienceMember> members = chunk.members().get().stream()
                    .limit(turn.shares().getOrDefault(cursor, 0))
                    .toList();
            Assert.state(!members.isEmpty(), MISSING_CHUNK);
            return members;
        }
    }

    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final TypeSnapshots snapshots;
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
            TypeSnapshots snapshots,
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
        for (int set = 0; set < MAX_BATCHES_PER_RUN && moved.getAndSet(false); set++) {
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

    /** Whether any delivery was made. A campaign that the set has no room for stays first in line. */
    private boolean expandBatch(List<UUID> ids) {
        Instant now = clock.instant();
        List<CampaignSlice> wanted = lockAndSlice(ids, now);
        List<ZoneSlice> zones = Batches.splitByBytes(zoneSlicesOf(wanted), ZoneSlice::size).stream()
                .findFirst()
                .orElse(List.of());
        Map<ZoneCursor, Integer> made =
                memory.withReserved(zones.stream().mapToLong(ZoneSlice::size).sum(), () -> makeDeliveries(zones));
        List<CampaignSlice> slices = wanted.stream()
                .filter(slice -> slice.shares().isEmpty()
                        || !Collections.disjoint(made.keySet(), slice.shares().keySet()))
                .toList();
        List<CampaignStore.ProgressUpdate> updates =
                slices.stream().map(slice -> progressOf(slice, made)).toList();
        store.saveCursors(made.entrySet().stream()
                .map(moved -> moved.getKey().plus(moved.getValue()))
                .toList());
        store.recordProgress(updates, now);
        finish(slices, updates);
        return !made.isEmpty();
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

    /** Returns how many recipients each cursor has passed. */
    private Map<ZoneCursor, Integer> makeDeliveries(List<ZoneSlice> zones) {
        var members = new LinkedHashMap<ZoneSlice, List<AudienceMember>>();
        zones.forEach(zone -> members.put(zone, zone.members()));
        UserDirectory directory =
                profiles.directoryOf(members.entrySet().stream()
                        .flatMap(portion -> portion.getValue().stream()
                                .flatMap(member -> member
                                        .contact()
                                        .userKeyIn(portion.getKey()
                                                .turn()
                                                .notification()
                                                .header()
                                                .tenant())
                                        .stream())));
        var pending = new ArrayList<FanOut.Pending>();
        members.forEach((zone, own) -> pending.addAll(pendingOf(zone.turn(), zone.cursor(), own, directory)));
        fanOut.save(pending);
        return members.entrySet().stream()
                .collect(toMap(
                        portion -> portion.getKey().cursor(),
                        portion -> portion.getValue().size()));
    }

    private static CampaignStore.ProgressUpdate progressOf(CampaignSlice slice, Map<ZoneCursor, Integer> made) {
        List<ZoneCursor> cursors = slice.pace().cursors();
        return new CampaignStore.ProgressUpdate(
                slice.campaign().notificationId(),
                cursors.stream()
                        .mapToInt(cursor -> made.getOrDefault(cursor, 0))
                        .sum(),
                slice.pace()
                        .nextRun(cursors.stream()
                                .map(cursor -> cursor.plus(made.getOrDefault(cursor, 0)))
                                .toList())
                        .orElse(null));
    }

    /** In the order given, until the set is full. Those left out stay first in line. */
    private List<CampaignSlice> lockAndSlice(List<UUID> ids, Instant now) {
        Map<UUID, NotificationStore.AwaitingFanOut> locked = notifications.tryLockForFanOut(ids).stream()
                .collect(toMap(notification -> notification.header().notificationId(), notification -> notification));
        Map<UUID, Campaign> campaigns = store.find(locked.keySet());
        Map<UUID, List<ZoneCursor>> cursors = store.cursorsOf(locked.keySet());
        ToLongBiFunction<UUID, Channel> ready = counters.countDue(locked.keySet());
        var slices = new ArrayList<CampaignSlice>();
        int left = RECIPIENTS_PER_BATCH;
        for (UUID id : ids) {
            NotificationStore.AwaitingFanOut notification = locked.get(id);
            if (notification != null && left > 0) {
                Campaign campaign = requireNonNull(campaigns.get(id));
                NotificationHeader header = notification.header();
                var pacing = new CampaignPacing(
                        notification.control(),
                        campaign.schedule(),
                        header.expiresAt(),
                        requireNonNull(cursors.get(id)),
                        now);
                Map<ZoneCursor, Integer> shares = pacing.allocate(roomOf(header, ready), left);
                left -= shares.values().stream().mapToInt(Integer::intValue).sum();
                slices.add(new CampaignSlice(notification, campaign, pacing, shares));
            }
        }
        return slices;
    }

    /** A whole set or none, so that a slow account is not fed a row at a time. No channel waits for a slower one. */
    private int roomOf(NotificationHeader header, ToLongBiFunction<UUID, Channel> ready) {
        boolean anyRunsLow = snapshots.of(header).rules().channels().stream().anyMatch(channel -> {
            double rate = accounts.of(channel).stream()
                    .mapToDouble(account -> account.limits().rate().perSecond())
                    .sum();
            return ready.applyAsLong(header.notificationId(), channel)
                    < Math.max(RECIPIENTS_PER_BATCH, rate * SECONDS_READY) + roomForProbes(header, channel);
        });
        return anyRunsLow ? RECIPIENTS_PER_BATCH : 0;
    }

    /** A block of refused recipients can be longer than what is ready, and only a probe beyond it ends its pause. */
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
        NotificationStore.AwaitingFanOut notification = slice.notification();
        RecipientSplitter splitter = fanOut.splitterOf(notifications.decrypt(notification));
        StatusReason stop =
                notification.control() == ControlState.CANCELLED ? StatusReason.CANCELLED : cursor.stopReason();
        var pending = new ArrayList<FanOut.Pending>();
        int position = cursor.offset().position();
        for (AudienceMember member : members) {
            NotificationHeader header = notification
                    .header()
                    .expiringAt(slice.campaign()
                            .schedule()
                            .expiryOf(cursor.timetable().dueAt(position++)));
            pending.add(new FanOut.Pending(notification, () -> splitter.deliveriesOf(header, member, directory, stop)));
        }
        return pending;
    }

    /** What has made its last delivery gives up its secrets. */
    private void finish(List<CampaignSlice> slices, List<CampaignStore.ProgressUpdate> updates) {
        Set<UUID> finished = updates.stream()
                .filter(update -> update.dueAt() == null)
                .map(CampaignStore.ProgressUpdate::notificationId)
                .collect(toSet());
        if (!finished.isEmpty()) {
            notifications.markFannedOut(finished);
            audiences.discard(slices.stream()
                    .map(CampaignSlice::campaign)
                    .filter(campaign -> campaign.ownsAudience() && finished.contains(campaign.notificationId()))
                    .map(Campaign::audienceId)
                    .toList());
        }
    }
}
