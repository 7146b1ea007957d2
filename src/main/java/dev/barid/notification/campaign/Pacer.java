package dev.barid.notification.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.health.Hold;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.audience.Place;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.notification.delivery.Tallies;
import dev.barid.notification.fanout.FanOut;
import dev.barid.notification.fanout.Splitter;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.memory.Batches;
import dev.barid.platform.memory.ContentMemory;
import dev.barid.provider.Accounts;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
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
public class Pacer {
    private static final int CAMPAIGNS_AT_ONCE = 100;
    private static final int RECIPIENTS_AT_ONCE = 1_000;
    private static final int MOST_SETS = 20;
    private static final int SECONDS_READY = 4;
    private static final int MORE_A_SECOND_FOR_PROBES = 100;
    private static final int MOST_FOR_PROBES = 50_000;
    private static final String LACKS_A_CHUNK = "The audience lacks a chunk";
    private static final Duration AFTER_A_CRASH = Duration.ofMinutes(1);

    /** One campaign's part of a set. */
    private record Turn(
            NotificationStore.Unplanned notification, Campaign campaign, Pace pace, Map<Cursor, Integer> shares) {}

    /** What one cursor adds to a set. */
    private record Portion(Turn turn, Cursor cursor, AudienceStore.Stored chunk) {
        long size() {
            return (long) turn.notification().size() + chunk.size();
        }

        List<Member> members() {
            List<Member> members = chunk.members().get().stream()
                    .limit(turn.shares().getOrDefault(cursor, 0))
                    .toList();
            Assert.state(!members.isEmpty(), LACKS_A_CHUNK);
            return members;
        }
    }

    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Accounts accounts;
    private final AccountHealth health;
    private final FanOut fanOut;
    private final ContentMemory memory;
    private final Tallies tallies;
    private final Database database;
    private final Alerts alerts;
    private final Trouble trouble;
    private final Clock clock;

    Pacer(
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            Editions editions,
            Accounts accounts,
            AccountHealth health,
            FanOut fanOut,
            ContentMemory memory,
            Tallies tallies,
            Database database,
            Alerts alerts,
            Trouble trouble,
            Clock clock) {
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.profiles = profiles;
        this.editions = editions;
        this.accounts = accounts;
        this.health = health;
        this.fanOut = fanOut;
        this.memory = memory;
        this.tallies = tallies;
        this.database = database;
        this.alerts = alerts;
        this.trouble = trouble;
        this.clock = clock;
    }

    public void advance(TrafficClass trafficClass) {
        Pool pool = trafficClass.pool();
        var moved = new AtomicBoolean(true);
        for (int set = 0; set < MOST_SETS && moved.getAndSet(false); set++) {
            List<UUID> due = database.using(pool, () -> store.due(trafficClass, clock.instant(), CAMPAIGNS_AT_ONCE));
            if (!due.isEmpty()) {
                Isolation.run(
                        due,
                        ids -> moved.compareAndSet(false, database.inTransaction(pool, () -> makeSet(ids))),
                        this::setAside);
            }
        }
    }

    private void setAside(UUID campaign, RuntimeException failure) {
        trouble.report("Making a campaign's deliveries", failure);
        alerts.raise(
                Alert.Kind.SET_ASIDE,
                "campaigns",
                "Notification " + campaign + " fails, and is tried again each minute");
        store.wake(campaign, clock.instant().plus(AFTER_A_CRASH));
    }

    /** Whether any delivery was made. A campaign that the set has no room for stays first in line. */
    private boolean makeSet(List<UUID> ids) {
        Instant now = clock.instant();
        List<Turn> wanted = turnsOf(ids, now);
        List<Portion> portions = Batches.of(portionsOf(wanted), Portion::size).stream()
                .findFirst()
                .orElse(List.of());
        Map<Cursor, Integer> made =
                memory.with(portions.stream().mapToLong(Portion::size).sum(), () -> makeDeliveries(portions));
        List<Turn> turns = wanted.stream()
                .filter(turn -> turn.shares().isEmpty()
                        || !Collections.disjoint(made.keySet(), turn.shares().keySet()))
                .toList();
        List<CampaignStore.Step> steps =
                turns.stream().map(turn -> stepOf(turn, made)).toList();
        store.save(made.entrySet().stream()
                .map(moved -> moved.getKey().plus(moved.getValue()))
                .toList());
        store.record(steps, now);
        finish(turns, steps);
        return !made.isEmpty();
    }

    private List<Portion> portionsOf(List<Turn> turns) {
        Map<Place, AudienceStore.Stored> chunks = audiences.chunksAt(turns.stream()
                .flatMap(turn -> turn.shares().keySet().stream())
                .map(Cursor::place)
                .collect(toSet()));
        return turns.stream()
                .flatMap(turn -> turn.shares().keySet().stream()
                        .map(cursor ->
                                new Portion(turn, cursor, requireNonNull(chunks.get(cursor.place()), LACKS_A_CHUNK))))
                .toList();
    }

    /** Returns how many recipients each cursor has passed. */
    private Map<Cursor, Integer> makeDeliveries(List<Portion> portions) {
        var members = new LinkedHashMap<Portion, List<Member>>();
        portions.forEach(portion -> members.put(portion, portion.members()));
        Directory directory = profiles.directoryOf(members.entrySet().stream()
                .flatMap(portion -> portion.getValue().stream()
                        .flatMap(member ->
                                member
                                        .contact()
                                        .keyIn(portion.getKey()
                                                .turn()
                                                .notification()
                                                .origin()
                                                .tenant())
                                        .stream())));
        var pending = new ArrayList<FanOut.Pending>();
        members.forEach((portion, own) -> pending.addAll(pendingOf(portion.turn(), portion.cursor(), own, directory)));
        fanOut.save(pending);
        return members.entrySet().stream()
                .collect(toMap(
                        portion -> portion.getKey().cursor(),
                        portion -> portion.getValue().size()));
    }

    private static CampaignStore.Step stepOf(Turn turn, Map<Cursor, Integer> made) {
        List<Cursor> cursors = turn.pace().cursors();
        return new CampaignStore.Step(
                turn.campaign().notificationId(),
                cursors.stream()
                        .mapToInt(cursor -> made.getOrDefault(cursor, 0))
                        .sum(),
                turn.pace()
                        .next(cursors.stream()
                                .map(cursor -> cursor.plus(made.getOrDefault(cursor, 0)))
                                .toList())
                        .orElse(null));
    }

    /** In the order given, until the set is full. Those left out stay first in line. */
    private List<Turn> turnsOf(List<UUID> ids, Instant now) {
        Map<UUID, NotificationStore.Unplanned> locked = notifications.tryToLockUnplanned(ids).stream()
                .collect(toMap(notification -> notification.origin().notificationId(), notification -> notification));
        Map<UUID, Campaign> campaigns = store.find(locked.keySet());
        Map<UUID, List<Cursor>> cursors = store.cursorsOf(locked.keySet());
        ToLongBiFunction<UUID, Channel> ready = tallies.due(locked.keySet());
        var turns = new ArrayList<Turn>();
        int left = RECIPIENTS_AT_ONCE;
        for (UUID id : ids) {
            NotificationStore.Unplanned notification = locked.get(id);
            if (notification != null && left > 0) {
                Campaign campaign = requireNonNull(campaigns.get(id));
                Origin origin = notification.origin();
                var pace = new Pace(
                        notification.control(),
                        campaign.schedule(),
                        origin.expiresAt(),
                        requireNonNull(cursors.get(id)),
                        now);
                Map<Cursor, Integer> shares = pace.share(roomOf(origin, ready), left);
                left -= shares.values().stream().mapToInt(Integer::intValue).sum();
                turns.add(new Turn(notification, campaign, pace, shares));
            }
        }
        return turns;
    }

    /** A whole set or none, so that a slow account is not fed a row at a time. No channel waits for a slower one. */
    private int roomOf(Origin origin, ToLongBiFunction<UUID, Channel> ready) {
        boolean anyRunsLow = editions.of(origin).rules().channels().stream().anyMatch(channel -> {
            double rate = accounts.of(channel).stream()
                    .mapToDouble(account -> account.limits().rate().perSecond())
                    .sum();
            return ready.applyAsLong(origin.notificationId(), channel)
                    < Math.max(RECIPIENTS_AT_ONCE, rate * SECONDS_READY) + roomForProbes(origin, channel);
        });
        return anyRunsLow ? RECIPIENTS_AT_ONCE : 0;
    }

    /** A block of refused recipients can be longer than what is ready, and only a probe beyond it ends its pause. */
    private long roomForProbes(Origin origin, Channel channel) {
        return accounts.of(channel).stream()
                .map(account -> new Hold.Reach(account.name(), origin.tenant(), origin.trafficClass()))
                .flatMap(work -> health.pauseOfRun(work).stream())
                .mapToLong(pause ->
                        Duration.between(pause.since(), clock.instant()).toSeconds())
                .map(seconds -> Math.min(seconds * MORE_A_SECOND_FOR_PROBES, MOST_FOR_PROBES))
                .max()
                .orElse(0);
    }

    private List<FanOut.Pending> pendingOf(Turn turn, Cursor cursor, List<Member> members, Directory directory) {
        NotificationStore.Unplanned notification = turn.notification();
        Splitter splitter = fanOut.splitterOf(notifications.open(notification));
        StatusReason stop = notification.control() == Control.CANCELLED ? StatusReason.CANCELLED : cursor.stopReason();
        var pending = new ArrayList<FanOut.Pending>();
        int position = cursor.place().position();
        for (Member member : members) {
            Origin origin = notification
                    .origin()
                    .expiringAt(turn.campaign()
                            .schedule()
                            .expiryOf(cursor.timetable().dueAt(position++)));
            pending.add(new FanOut.Pending(notification, () -> splitter.deliveriesOf(origin, member, directory, stop)));
        }
        return pending;
    }

    /** What has made its last delivery gives up its secrets. */
    private void finish(List<Turn> turns, List<CampaignStore.Step> steps) {
        Set<UUID> finished = steps.stream()
                .filter(step -> step.dueAt() == null)
                .map(CampaignStore.Step::notificationId)
                .collect(toSet());
        if (!finished.isEmpty()) {
            notifications.markPlanned(finished);
            audiences.discard(turns.stream()
                    .map(Turn::campaign)
                    .filter(campaign -> campaign.ownsAudience() && finished.contains(campaign.notificationId()))
                    .map(Campaign::audienceId)
                    .toList());
        }
    }
}
