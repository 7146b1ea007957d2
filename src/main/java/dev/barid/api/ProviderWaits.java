package dev.barid.api;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Catalog;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.platform.meter.DrainTime;
import dev.barid.provider.Account;
import dev.barid.provider.Traffic;
import dev.barid.provider.tracking.Tracker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The long waits that providers have asked for, and what they mean for a lane. */
@Component
class ProviderWaits {

    private record Wait(Account account, Duration left) {}

    private final Backlogs backlogs;
    private final Holds holds;
    private final Catalog catalog;
    private final Clock clock;

    ProviderWaits(Backlogs backlogs, Holds holds, Catalog catalog, Clock clock) {
        this.backlogs = backlogs;
        this.holds = holds;
        this.catalog = catalog;
        this.clock = clock;
    }

    /** The lane's time to drain, with the longest wait that some tenant's work cannot fail over from. */
    DrainTime addTo(DrainTime atPresentRates, Lane lane) {
        List<Account> accounts = backlogs.of(lane).lanes().getOrDefault(lane, List.of());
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
                .filter(tenant -> lane.kind().equals(Tracker.WORK)
                        || free.stream()
                                .noneMatch(account ->
                                        account.serves().matches(new Traffic(tenant, lane.trafficClass(), null))))
                .flatMap(tenant -> waits.stream()
                        .filter(wait -> wait.account().serves().allowsTenant(tenant))
                        .min(comparing(Wait::left))
                        .stream())
                .max(comparing(Wait::left))
                .map(wait -> atPresentRates.after(wait.left(), wait.account().name() + " asked to wait"))
                .orElse(atPresentRates);
    }

    private Optional<Wait> waitOf(Account account, Lane lane) {
        var work = new Hold.Reach(account.name(), null, lane.trafficClass());
        Instant now = clock.instant();
        return holds.all().stream()
                .filter(hold -> hold.reach().covers(work))
                .flatMap(hold -> HoldView.of(hold).waitLeft(now).stream())
                .findFirst()
                .map(left -> new Wait(account, left));
    }
}
