package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Decides which campaigns need more deliveries. A short backlog keeps the queue in the database's cache. */
@Component
class CampaignBacklogs {
    private static final int LEAST_READY = 2_000;
    private static final int PROBE_ROOM_PER_SECOND = 100;
    private static final int MAX_PROBE_ROOM = 50_000;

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
     * Those with less ready than their lane drains in a second. One such channel is enough, so that no channel waits for
     * a slower channel.
     */
    Set<UUID> runningLow(List<NotificationHeader> headers) {
        Map<UUID, NotificationHeader> campaigns =
                headers.stream().collect(toMap(NotificationHeader::notificationId, header -> header));
        List<Backlog> backlogs = counters.backlogsOf(campaigns.keySet());
        // A campaign whose runs begin with a wait has nothing in any lane yet.
        var low = new HashSet<>(campaigns.keySet());
        backlogs.forEach(backlog -> low.remove(backlog.notificationId()));
        for (Backlog backlog : backlogs) {
            NotificationHeader header = requireNonNull(campaigns.get(backlog.notificationId()));
            long wanted = Math.max(LEAST_READY, drainedPerSecond(backlog)) + roomForProbes(header, backlog.channel());
            if (backlog.ready() < wanted) {
                low.add(backlog.notificationId());
            }
        }
        return low;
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
