package dev.barid.operations;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneDepth;
import dev.barid.queue.LaneStore;
import dev.barid.queue.WorkHandlers;
import dev.barid.queue.outbox.Outbox;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

@Component
public class LaneStatusReader {
    private static final Duration RATE_WINDOW = Duration.ofSeconds(30);

    /** Work that is younger than this is the lane's steady flow, and adds nothing to its time to drain. */
    private static final Duration BACKLOG_AGE = Duration.ofSeconds(2);

    private record Wait(Account account, Duration left) {}

    private final WorkHandlers handlers;
    private final Outbox outbox;
    private final Pauses pauses;
    private final Catalog catalog;
    private final ClusterMetrics metrics;
    private final Clock clock;
    private final LaneStore store;

    LaneStatusReader(
            WorkHandlers handlers,
            Outbox outbox,
            Pauses pauses,
            Catalog catalog,
            ClusterMetrics metrics,
            Clock clock,
            LaneStore store) {
        this.store = store;
        this.handlers = handlers;
        this.outbox = outbox;
        this.pauses = pauses;
        this.catalog = catalog;
        this.metrics = metrics;
        this.clock = clock;
    }

    public List<LaneStatus> list() {
        Readings recent = metrics.last(RATE_WINDOW, Metric.HANDED_OVER, Metric.ARRIVED);
        Set<Lane> inUse = store.poll(handlers.lanes(), clock.instant()).stream()
                .map(LaneStore.Status::lane)
                .collect(toSet());
        return handlers.lanes().stream()
                .map(lane -> statusOf(
                        lane,
                        inUse.contains(lane) ? store.depth(lane) : LaneDepth.EMPTY,
                        recent.where(series -> series.lane().equals(lane.toString()))))
                .toList();
    }

    /** The lanes whose work needs no provider, such as fan-out and receipts. They have no rate, and are never paused. */
    public List<LaneStatus> listFollowUps() {
        Instant now = clock.instant();
        Set<Lane> inUse = store.poll(outbox.lanes(), now).stream()
                .map(LaneStore.Status::lane)
                .collect(toSet());
        return outbox.lanes().stream()
                .map(lane -> {
                    LaneDepth depth = inUse.contains(lane) ? store.depth(lane) : LaneDepth.EMPTY;
                    Instant oldest = depth.oldest();
                    Long age = oldest == null
                            ? null
                            : Duration.between(oldest, now).toSeconds();
                    return new LaneStatus(lane, false, depth.ready(), 0, 0, age, 0, DrainTime.of(depth.ready(), 0, 0));
                })
                .toList();
    }

    /** Whether the lane has work that is ready, and that no operator has paused. */
    public boolean hasSendableWork(LaneStatus status) {
        Lane lane = status.lane();
        return status.ready() > 0
                && handlers.of(lane).worthACall(lane, store.flows(lane)).stream()
                        .anyMatch(flow -> !isPausedByOperator(lane, flow.key()));
    }

    private boolean isPausedByOperator(Lane lane, FairnessKey key) {
        return key.accounts().all().stream()
                .allMatch(account -> pauses.on(new Pause.Scope(account, key.tenant(), lane.trafficClass())).stream()
                        .anyMatch(pause -> !pause.isIncident()));
    }

    private LaneStatus statusOf(Lane lane, LaneDepth depth, Readings recent) {
        long upcoming = handlers.of(lane).upcoming(lane);
        Duration oldestAge = depth.oldest() == null ? null : Duration.between(depth.oldest(), clock.instant());
        boolean backedUp = oldestAge != null && oldestAge.compareTo(BACKLOG_AGE) >= 0;
        double rate = recent.of(Metric.HANDED_OVER).perSecond();
        double arrivalRate = recent.of(Metric.ARRIVED).perSecond();
        DrainTime drain = DrainTime.of(upcoming + (backedUp ? depth.ready() : 0), rate, arrivalRate);
        return new LaneStatus(
                lane,
                !pauses.on(new Pause.Scope(null, null, lane.trafficClass())).isEmpty(),
                depth.ready(),
                depth.sending(),
                upcoming,
                oldestAge == null ? null : oldestAge.toSeconds(),
                rate,
                longestWaitOf(lane)
                        .map(wait -> drain.after(wait.left(), wait.account().name() + " asked to wait"))
                        .orElse(drain));
    }

    /** The longest wait that a provider has asked of any tenant that has no free account to fail over to. */
    private Optional<Wait> longestWaitOf(Lane lane) {
        if (pauses.all().isEmpty()) {
            return Optional.empty();
        }
        var waits = new ArrayList<Wait>();
        var free = new ArrayList<Account>();
        for (Account account : handlers.of(lane).lanes().getOrDefault(lane, List.of())) {
            waitOf(account, lane).ifPresentOrElse(waits::add, () -> free.add(account));
        }
        if (waits.isEmpty()) {
            return Optional.empty();
        }
        return catalog.tenants().keySet().stream()
                .filter(tenant -> !canFailOver(tenant, lane, free))
                .flatMap(tenant -> waits.stream()
                        .filter(wait -> wait.account().serves().allowsTenant(tenant))
                        .min(comparing(Wait::left))
                        .stream())
                .max(comparing(Wait::left));
    }

    private static boolean canFailOver(String tenant, Lane lane, List<Account> free) {
        var work = new RoutingAttributes(tenant, lane.trafficClass(), null);
        return !lane.kind().equals(Tracker.WORK_KIND)
                && free.stream().anyMatch(account -> account.serves().matches(work));
    }

    private Optional<Wait> waitOf(Account account, Lane lane) {
        var work = new Pause.Scope(account.name(), null, lane.trafficClass());
        return pauses.all().stream()
                .filter(pause -> pause.scope().covers(work))
                .flatMap(pause -> PauseView.of(pause).waitLeft(clock.instant()).stream())
                .findFirst()
                .map(left -> new Wait(account, left));
    }
}
