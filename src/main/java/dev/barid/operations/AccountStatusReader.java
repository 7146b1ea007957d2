package dev.barid.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.ratelimit.RateLimiter;
import dev.barid.shipment.registration.TrackingAccountStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** {@code /admin/v1/providers}. */
@Component
public class AccountStatusReader {
    public enum State {
        ACTIVE,
        PAUSED,
        /** This node's breaker. */
        OPEN
    }

    /** @param holds what exactly is held. One on a single tenant leaves the account active */
    public record AccountStatus(
            String account,
            String kind,
            String channel,
            State state,
            @Nullable String reason,
            List<PauseView> holds,
            String rate,
            int inFlightLimit,
            @Nullable Long allowanceLeft,
            @JsonUnwrapped RateLimiter.Use use) {}

    private final Accounts accounts;
    private final Pauses pauses;
    private final AccountHealth health;
    private final RateLimiters rateLimiters;
    private final TrackingAccountStore books;
    private final AuditLog actions;

    AccountStatusReader(
            Accounts accounts,
            Pauses pauses,
            AccountHealth health,
            RateLimiters rateLimiters,
            TrackingAccountStore books,
            AuditLog actions) {
        this.actions = actions;
        this.accounts = accounts;
        this.pauses = pauses;
        this.health = health;
        this.rateLimiters = rateLimiters;
        this.books = books;
    }

    public Page<AccountStatus> list() {
        return Page.single(accounts.all().stream().map(this::viewOf).toList());
    }

    public AccountStatus pause(String name, String operator) {
        Account account = named(name);
        pauses.pause(Pause.Scope.account(name), operator);
        actions.record(operator, "pause account", name);
        return viewOf(account);
    }

    public AccountStatus resume(String name, String operator) {
        Account account = named(name);
        pauses.resume(Pause.Scope.account(name));
        actions.record(operator, "resume account", name);
        return viewOf(account);
    }

    private Account named(String name) {
        return accounts.named(name).orElseThrow(() -> Problem.notFound("account"));
    }

    private AccountStatus viewOf(Account account) {
        List<Pause> own = pauses.all().stream()
                .filter(pause -> pause.isOnEverything()
                        || account.name().equals(pause.scope().account()))
                .toList();
        Optional<Pause> onAll =
                own.stream().filter(pause -> pause.scope().tenant() == null).findFirst();
        State state = onAll.isPresent() ? State.PAUSED : health.isBreakerClosed(account) ? State.ACTIVE : State.OPEN;
        return new AccountStatus(
                account.name(),
                account.kind(),
                account.workKind(),
                state,
                onAll.map(Pause::reason).orElse(state == State.OPEN ? "most calls fail" : null),
                own.stream().map(PauseView::of).toList(),
                account.limits().rate().toString(),
                account.limits().inFlight(),
                books.allowanceOf(account.name())
                        .map(TrackingAccountStore.Allowance::left)
                        .orElse(null),
                rateLimiters.of(account.limits()).use());
    }
}
