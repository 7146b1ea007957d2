package dev.barid.notification.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Isolation;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.audience.Place;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Ledger;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.notification.delivery.Tallies;
import dev.barid.notification.fanout.FanOut;
import dev.barid.notification.fanout.Splitter;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Accounts;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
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
    private static final Duration AFTER_A_CRASH = Duration.ofMinutes(1);

    /** One campaign's part of a set. */
    private record Turn(
            NotificationStore.Unplanned notification, Campaign campaign, Pace pace, Map<Cursor, Integer> shares) {}

    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Accounts accounts;
    private final FanOut fanOut;
    private final Ledger ledger;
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
            FanOut fanOut,
            Ledger ledger,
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
        this.fanOut = fanOut;
        this.ledger = ledger;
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

    /** Whether any delivery was made. */
    private boolean makeSet(List<UUID> ids) {
        Instant now = clock.instant();
        List<Turn> turns = turnsOf(ids, now);
        Map<Place, List<Member>> chunks = audiences.from(turns.stream()
                .flatMap(turn -> turn.shares().keySet().stream())
                .map(Cursor::place)
                .collect(toSet()));
        BiFunction<Turn, Cursor, List<Member>> membersOf =
                (turn, cursor) -> chunks.getOrDefault(cursor.place(), List.of()).stream()
                        .limit(turn.shares().getOrDefault(cursor, 0))
                        .toList();
        Directory directory = profiles.directoryOf(turns.stream()
                .flatMap(turn -> turn.shares().keySet().stream()
                        .flatMap(cursor -> membersOf.apply(turn, cursor).stream())
                        .flatMap(member -> member
                                .contact()
                                .keyIn(turn.notification().origin().tenant())
                                .stream())));

        var deliveries = new ArrayList<Delivery>();
        var moved = new ArrayList<Cursor>();
        var steps = new ArrayList<CampaignStore.Step>();
        for (Turn turn : turns) {

            var cursors = new ArrayList<Cursor>();
            int recipients = 0;
            for (Cursor cursor : turn.pace().cursors()) {
                List<Member> members = membersOf.apply(turn, cursor);
                cursors.add(cursor.plus(members.size()));
                if (turn.shares().containsKey(cursor)) {
                    Assert.state(!members.isEmpty(), "The audience lacks a chunk");
                    deliveries.addAll(deliveriesOf(turn, cursor, members, directory));
                    moved.add(cursor.plus(members.size()));
                    recipients += members.size();
                }
            }

            steps.add(new CampaignStore.Step(
                    turn.campaign().notificationId(),
                    recipients,
                    turn.pace().next(cursors).orElse(null)));
        }
        ledger.add(deliveries);
        store.save(moved);
        store.record(steps, now);
        finish(turns, steps);
        return !deliveries.isEmpty();
    }

    /** In the order given, until the set is full. Those left out stay first in line. */
    private List<Turn> turnsOf(List<UUID> ids, Instant now) {
        Map<UUID, NotificationStore.Unplanned> locked = notifications.lockUnplanned(ids).stream()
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
                    < Math.max(RECIPIENTS_AT_ONCE, rate * SECONDS_READY);
        });
        return anyRunsLow ? RECIPIENTS_AT_ONCE : 0;
    }

    private List<Delivery> deliveriesOf(Turn turn, Cursor cursor, List<Member> members, Directory directory) {
        Origin origin = turn.notification().origin();
        Splitter splitter = fanOut.splitterOf(turn.notification());
        var deliveries = new ArrayList<Delivery>();
        int position = cursor.place().position();
        for (Member member : members) {
            deliveries.addAll(splitter.deliveriesOf(
                    origin.expiringAt(turn.campaign()
                            .schedule()
                            .expiryOf(cursor.timetable().dueAt(position++))),
                    member,
                    directory,
                    turn.notification().control() == Control.CANCELLED ? StatusReason.CANCELLED : cursor.stopReason()));
        }
        return deliveries;
    }

    /** What has made its last delivery gives up its secrets. */
    private void finish(List<Turn> turns, List<CampaignStore.Step> steps) {
        Set<UUID> finished = steps.stream()
                .filter(step -> step.dueAt() == null)
                .map(CampaignStore.Step::notificationId)
                .collect(toSet());
        if (!finished.isEmpty()) {
            notifications.takeUnplanned(List.copyOf(finished));
            audiences.discard(turns.stream()
                    .map(Turn::campaign)
                    .filter(campaign -> campaign.ownsAudience() && finished.contains(campaign.notificationId()))
                    .map(Campaign::audienceId)
                    .toList());
        }
    }
}
