package dev.barid.campaign;

import static java.util.stream.Collectors.groupingBy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.catalog.Channel;
import dev.barid.delivery.CampaignCounters;
import dev.barid.delivery.CampaignCounters.Backlog;
import dev.barid.notification.model.NotificationHeader;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Decides which campaigns need more deliveries. A short backlog keeps the queue in the database's cache. */
@Component
class CampaignBacklogs {
    private static final int LEAST_READY = 2_000;
    private static final int PROBE_ROOM_PER_SECOND = 100;
    private static final int MAX_PROBE_ROOM = 50_000;

    /**
     * How many members a campaign's cursors may pass now.
     *
     * @param inLanes of those that can wait until the lanes have room
     * @param inSlices of all, so that one campaign does not fill the lane of slices
     */
    record Room(int inLanes, int inSlices) {}

    private final Cache<Map.Entry<UUID, Channel>, DrainRate> rates =
            Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();
    private final CampaignCounters counters;
    private final Accounts accounts;
    private final AccountHealth health;
    private final Clock clock;

    CampaignBacklogs(CampaignCounters counters, Accounts accounts, AccountHealth health, Clock clock) {
        this.counters = counters;
        this.accounts = accounts;
        this.health = health;
        this.clock = clock;
    }

    /**
     * A campaign has room in its lanes while less is ready or sliced than one of them drains in half a second. One such channel is
     * enough, so that no channel waits for a slower channel.
     *
     * @param sliced how many members each has in slices
     */
    Map<UUID, Room> roomOf(List<NotificationHeader> headers, Map<UUID, Integer> sliced) {
        Map<UUID, List<Backlog>> backlogs =
                counters
                        .backlogsOf(headers.stream()
                                .map(NotificationHeader::notificationId)
                                .toList())
                        .stream()
                        .collect(groupingBy(Backlog::notificationId));
        var rooms = new HashMap<UUID, Room>();
        for (NotificationHeader header : headers) {
            UUID id = header.notificationId();
            rooms.put(id, roomOf(header, backlogs.getOrDefault(id, List.of()), sliced.getOrDefault(id, 0)));
        }
        return rooms;
    }

    /** A cursor moves by a second's worth, so it is locked about once a second however fast the campaign goes. */
    private Room roomOf(NotificationHeader header, List<Backlog> backlogs, int sliced) {
        // A campaign whose runs begin with a wait has nothing in any lane yet.
        boolean low = backlogs.isEmpty();
        long fastest = 0;
        for (Backlog backlog : backlogs) {
            long rate = drainedPerSecond(backlog);
            fastest = Math.max(fastest, rate);
            low |= backlog.ready() + sliced
                    < Math.max(LEAST_READY, rate / 2) + roomForProbes(header, backlog.channel());
        }
        // It is whole slices or nothing, so that a slow account is not fed one row at a time.
        int step = (int) (1 + fastest / Slice.MAX_MEMBERS) * Slice.MAX_MEMBERS;
        return new Room(low ? step : 0, sliced < 2 * step ? step : 0);
    }

    private long drainedPerSecond(Backlog backlog) {
        long now = System.nanoTime();
        return rates.asMap()
                .merge(
                        Map.entry(backlog.notificationId(), backlog.channel()),
                        DrainRate.first(backlog.drained(), now),
                        (earlier, reading) -> earlier.next(reading.drained(), now))
                .perSecond();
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
}
