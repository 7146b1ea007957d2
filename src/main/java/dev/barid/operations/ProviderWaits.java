package dev.barid.operations;

import static java.util.Comparator.comparing;

import dev.barid.account.Account;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.Lane;
import dev.barid.queue.WorkQueues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Adds the long waits that providers have asked for to a lane's time to drain. */
@Component
class ProviderWaits {

    private record Wait(Account account, Duration left) {}

    private final WorkQueues workQueues;
    private final Pauses pauses;
    private final Catalog catalog;
    private final Clock clock;

    ProviderWaits(WorkQueues workQueues, Pauses pauses, Catalog catalog, Clock clock) {
        this.workQueues = workQueues;
        this.pauses = pauses;
        this.catalog = catalog;
        this.clock = clock;
    }

    /** Counts the longest wait of any tenant that has no free account to fail over to. */
    DrainTime addTo(DrainTime atPresentRates, Lane lane) {
        List<Account> accounts = workQueues.of(lane).lanes().getOrDefault(lane, List.of());
        List<Wait> waits = accounts.stream()
                .flatMap(account -> waitOf(account, lane).stream())
                .toList();
        if (waits.isEmpty()) {
            return atPresentRates;
        }
        List<Account> free = accounts.stream()
                .filter(account ->
                        waits.stream().noneMatch(wait -> wait.account().equals(account)))
                .toList();
        return catalog.tenants().keySet().stream()
                .filter(tenant -> lane.kind().equals(Tracker.WORK_KIND)
                        || free.stream()
                                .noneMatch(account -> account.serves()
                                        .matches(new RoutingAttributes(tenant, lane.trafficClass(), null))))
                .flatMap(tenant -> waits.stream()
                        .filter(wait -> wait.account().serves().allowsTenant(tenant))
                        .min(comparing(Wait::left))
                        .stream())
                .max(comparing(Wait::left))
                .map(wait -> atPresentRates.after(wait.left(), wait.account().name() + " asked to wait"))
                .orElse(atPresentRates);
    }

    private Optional<Wait> waitOf(Account account, Lane lane) {
        var work = new Pause.Scope(account.name(), null, lane.trafficClass());
        Instant now = clock.instant();
        return pauses.all().stream()
                .filter(pause -> pause.scope().covers(work))
                .flatMap(pause -> PauseView.of(pause).waitLeft(now).stream())
                .findFirst()
                .map(left -> new Wait(account, left));
    }
}
