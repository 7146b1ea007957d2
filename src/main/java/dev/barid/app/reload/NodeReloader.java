package dev.barid.app.reload;

import dev.barid.account.Account;
import dev.barid.account.Adapters;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.api.auth.Operators;
import dev.barid.app.home.ValidatedHome;
import dev.barid.app.routes.RouteReconciler;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.drop.DropScanner;
import dev.barid.ingress.jms.JmsRoutes;
import dev.barid.operations.Reloader;
import dev.barid.queue.WorkHandlers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Replaces the configuration of this node while it runs. New accounts are opened before anything can ask for them, and
 * retired accounts are closed once no call can still be using them.
 */
@Component
public class NodeReloader {
    /** How long a retired account stays open beyond its calls' timeouts, to cover the waits before and after a call. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private final ValidatedHome running;
    private final StartupOnlySettings startupOnly;
    private final Operators operators;
    private final Adapters adapters;
    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final WorkHandlers handlers;
    private final DropScanner drops;
    private final @Nullable EmbeddedBroker broker;
    private final JmsRoutes jmsRoutes;
    private final RouteReconciler reconciler;
    private final CamelContext camel;
    private final Clock clock;
    private @Nullable Instant closeRetiredAt;

    NodeReloader(
            ValidatedHome running,
            Operators operators,
            Adapters adapters,
            RateLimiters rateLimiters,
            AccountHealth health,
            WorkHandlers handlers,
            DropScanner drops,
            @Nullable EmbeddedBroker broker,
            JmsRoutes jmsRoutes,
            RouteReconciler reconciler,
            CamelContext camel,
            Clock clock) {
        this.running = running;
        this.startupOnly = new StartupOnlySettings(running.home());
        this.operators = operators;
        this.adapters = adapters;
        this.rateLimiters = rateLimiters;
        this.health = health;
        this.handlers = handlers;
        this.drops = drops;
        this.broker = broker;
        this.jmsRoutes = jmsRoutes;
        this.reconciler = reconciler;
        this.camel = camel;
        this.clock = clock;
    }

    /** @throws Problem listing every fault */
    ValidatedHome read() {
        return ValidatedHome.read(running.home(), running.variables(), Problem::invalid);
    }

    synchronized Reloader.Outcome apply(ValidatedHome edited) {
        Operators newOperators = edited.operators();
        var changes = new ArrayList<>(ConfigurationDiff.between(running.catalog(), edited.catalog()));
        changes.addAll(ConfigurationDiff.between(running.accounts(), edited.accounts()));
        changes.addAll(ConfigurationDiff.between(operators, newOperators));
        var warnings = new ArrayList<>(edited.warnings());
        warnings.addAll(startupOnly.warnings());

        List<Account> added = edited.accounts().notIn(running.accounts());
        adapters.open(added);
        postponeClosing(running.accounts().notIn(edited.accounts()));
        running.accounts().replaceWith(edited.accounts());
        running.catalog().replaceWith(edited.catalog());
        operators.replaceWith(newOperators);

        handlers.refresh();
        added.forEach(health::reset);
        try {
            if (broker != null) {
                broker.refreshClients();
            }
        } finally {
            reconciler.reconcile(camel);
        }
        jmsRoutes.refreshTenants();
        drops.createFolders();
        return new Reloader.Outcome(changes, warnings);
    }

    private void postponeClosing(List<Account> retired) {
        for (Account account : retired) {
            Instant unusedAt =
                    clock.instant().plus(account.timeout().multipliedBy(2)).plus(GRACE);
            if (closeRetiredAt == null || closeRetiredAt.isBefore(unusedAt)) {
                closeRetiredAt = unusedAt;
            }
        }
    }

    public synchronized void closeRetiredAccounts() {
        if (closeRetiredAt != null && clock.instant().isAfter(closeRetiredAt)) {
            adapters.closeAllBut(running.accounts().all());
            rateLimiters.closeAllBut(running.accounts().all());
            closeRetiredAt = null;
        }
    }
}
