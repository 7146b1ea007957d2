package dev.barid.operations;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.health.HubPause;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Pauses and resumes an account, a tenant or class, or the whole hub.
 *
 * <p>Each resume takes {@code shownAt}, the time at which the operator last saw the pauses, and is refused if it would
 * end a pause that someone made later. {@link Instant#MAX} skips that check.
 */
@Component
public class PauseOperations {
    private final Pauses pauses;
    private final HubPause hubPause;
    private final Accounts accounts;
    private final AccountStatusReader statuses;
    private final Catalog catalog;
    private final AuditLog auditLog;

    PauseOperations(
            Pauses pauses,
            HubPause hubPause,
            Accounts accounts,
            AccountStatusReader statuses,
            Catalog catalog,
            AuditLog auditLog) {
        this.pauses = pauses;
        this.hubPause = hubPause;
        this.accounts = accounts;
        this.statuses = statuses;
        this.catalog = catalog;
        this.auditLog = auditLog;
    }

    /** The pauses of tenants, classes and the whole hub. An account's pauses are in its {@link AccountStatus}. */
    public List<PauseView> list() {
        return pauses.all().stream()
                .filter(pause -> pause.scope().account() == null)
                .map(PauseView::of)
                .toList();
    }

    public AccountStatus pauseAccount(String name, String operator) {
        Account account = requireAccount(name);
        pauses.pause(Pause.Scope.account(name), operator);
        auditLog.record(operator, "pause account", name);
        return statuses.statusOf(account);
    }

    public AccountStatus resumeAccount(String name, Instant shownAt, String operator) {
        Account account = requireAccount(name);
        requireNoPauseSince(shownAt, pause -> name.equals(pause.scope().account()));
        pauses.resume(Pause.Scope.account(name));
        auditLog.record(operator, "resume account", name);
        return statuses.statusOf(account);
    }

    /** Reads {@code tenant} and {@code class}. A tenant that left the catalog while it was paused can still be named. */
    public WorkScope readScope(Field fields) {
        Field tenant = fields.at("tenant");
        Field trafficClass = fields.at("class");
        tenant.rejectIf(!tenant.isPresent() && !trafficClass.isPresent(), "is required where no class is given");
        Set<String> tenants = new LinkedHashSet<>(catalog.tenants().keySet());
        pauses.all().stream()
                .flatMap(pause -> Stream.ofNullable(pause.scope().tenant()))
                .forEach(tenants::add);
        return new WorkScope(
                tenant.orNull(Parsers.oneOf(tenants)), trafficClass.orNull(Parsers.oneOf(TrafficClass.class)));
    }

    public void pause(WorkScope work, String operator) {
        pauses.pause(work.toPauseScope(), operator);
        auditLog.record(operator, "pause", work.inWords());
    }

    public void resume(WorkScope work, Instant shownAt, String operator) {
        Pause.Scope scope = work.toPauseScope();
        requireNoPauseSince(shownAt, pause -> pause.scope().account() == null && scope.covers(pause.scope()));
        pauses.resume(scope);
        auditLog.record(operator, "resume", work.inWords());
    }

    public void pauseHub(String operator) {
        hubPause.begin(operator);
        auditLog.record(operator, "pause", "the whole hub");
    }

    /** Apart from {@link #resume}, so that a resume with a field left out can never let a restored copy send. */
    public void resumeHub(Instant shownAt, String operator) {
        requireNoPauseSince(shownAt, Pause::isOnEverything);
        hubPause.end();
        auditLog.record(operator, "resume", "the whole hub");
    }

    private Account requireAccount(String name) {
        return accounts.named(name).orElseThrow(() -> Problem.notFound("account"));
    }

    /** Incidents do not count: an incident that is not over pauses the account again by itself. */
    private void requireNoPauseSince(Instant shownAt, Predicate<Pause> wouldEnd) {
        pauses.refresh();
        if (pauses.all().stream()
                .filter(wouldEnd)
                .anyMatch(pause -> !pause.isIncident() && pause.since().isAfter(shownAt))) {
            throw Problem.wrongState(
                    "Someone has made another pause since this page was shown, so nothing was resumed. Reload the page.");
        }
    }
}
