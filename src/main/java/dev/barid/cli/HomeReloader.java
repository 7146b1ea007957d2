package dev.barid.cli;

import dev.barid.api.Operators;
import dev.barid.api.Reloader;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.imports.drop.DropWatch;
import dev.barid.platform.embedded.EmbeddedBroker;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Account;
import dev.barid.provider.Adapters;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Changes the configuration under a running hub. What the new one needs is opened before anything can ask for it, and
 * what only the old one needed is closed once no call can still be using it.
 */
@Component
public class HomeReloader {

    /** For the waits around a call, beyond its own timeouts. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private final Installation running;
    private final FixedSettings fixed;
    private final Operators operators;
    private final Adapters adapters;
    private final Capacities capacities;
    private final AccountHealth health;
    private final Backlogs backlogs;
    private final DropWatch drops;
    private final @Nullable EmbeddedBroker broker;
    private final RouteKeeper routes;
    private final RouteSet lanes;
    private final CamelContext camel;
    private final Clock clock;
    private @Nullable Instant leftoversUnusedAt;

    HomeReloader(
            Installation running,
            Operators operators,
            Adapters adapters,
            Capacities capacities,
            AccountHealth health,
            Backlogs backlogs,
            DropWatch drops,
            @Nullable EmbeddedBroker broker,
            RouteKeeper routes,
            RouteSet lanes,
            CamelContext camel,
            Clock clock) {
        this.running = running;
        this.fixed = FixedSettings.of(running.home());
        this.operators = operators;
        this.adapters = adapters;
        this.capacities = capacities;
        this.health = health;
        this.backlogs = backlogs;
        this.drops = drops;
        this.broker = broker;
        this.routes = routes;
        this.lanes = lanes;
        this.camel = camel;
        this.clock = clock;
    }

    /** @throws Problem listing every fault */
    Installation read() {
        return Installation.read(running.home(), running.variables(), Problem::invalid);
    }

    synchronized Reloader.Outcome apply(Installation edited) {
        Operators newOperators = edited.operators();
        List<String> changes = Stream.of(
                        Changes.between(running.catalog(), edited.catalog()),
                        Changes.between(running.accounts(), edited.accounts()),
                        Changes.between(operators, newOperators))
                .flatMap(List::stream)
                .toList();
        List<String> warnings = Stream.concat(
                        edited.warnings().stream(), fixed.warningsAbout(FixedSettings.of(running.home())).stream())
                .toList();

        List<Account> fresh = edited.accounts().notIn(running.accounts());
        capacities.open(fresh);
        adapters.open(fresh);
        keepLeftoversFor(running.accounts().notIn(edited.accounts()));
        running.accounts().replaceWith(edited.accounts());
        running.catalog().replaceWith(edited.catalog());
        operators.replaceWith(newOperators);

        backlogs.refresh();
        fresh.forEach(health::startAfresh);
        try {
            if (broker != null) {
                broker.refreshGuests();
            }
        } finally {
            routes.align(camel);
            lanes.resizeLanes(camel);
        }
        drops.createFolders();
        return new Reloader.Outcome(changes, warnings);
    }

    private void keepLeftoversFor(List<Account> retired) {
        for (Account account : retired) {
            Instant unusedAt =
                    clock.instant().plus(account.timeout().multipliedBy(2)).plus(GRACE);
            if (leftoversUnusedAt == null || leftoversUnusedAt.isBefore(unusedAt)) {
                leftoversUnusedAt = unusedAt;
            }
        }
    }

    public synchronized void closeLeftovers() {
        if (leftoversUnusedAt != null && clock.instant().isAfter(leftoversUnusedAt)) {
            routes.removeLingering(camel);
            adapters.closeAllBut(running.accounts().all());
            capacities.closeAllBut(running.accounts().all());
            leftoversUnusedAt = null;
        }
    }
}
