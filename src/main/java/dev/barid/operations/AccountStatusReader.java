package dev.barid.operations;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.infra.input.Problem;
import dev.barid.operations.AccountStatus.State;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.shipment.registration.TrackingAccountStore;
import dev.barid.shipment.registration.TrackingAccountStore.Allowance;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component
public class AccountStatusReader {
    private final Accounts accounts;
    private final Pauses pauses;
    private final AccountHealth health;
    private final RateLimiters rateLimiters;
    private final TrackingAccountStore trackingAccounts;

    AccountStatusReader(
            Accounts accounts,
            Pauses pauses,
            AccountHealth health,
            RateLimiters rateLimiters,
            TrackingAccountStore trackingAccounts) {
        this.accounts = accounts;
        this.pauses = pauses;
        this.health = health;
        this.rateLimiters = rateLimiters;
        this.trackingAccounts = trackingAccounts;
    }

    public List<AccountStatus> list() {
        return accounts.all().stream().map(this::statusOf).toList();
    }

    private Optional<Long> allowanceLeft(Account account) {
        return account.workKind().equals(Tracker.WORK_KIND)
                ? trackingAccounts.allowanceOf(account.name()).map(Allowance::left)
                : Optional.empty();
    }

    /** @throws Problem if there is no such account */
    public AccountStatus of(String name) {
        return statusOf(accounts.named(name).orElseThrow(() -> Problem.notFound("account")));
    }

    AccountStatus statusOf(Account account) {
        List<Pause> own = pauses.all().stream()
                .filter(pause -> pause.isOnEverything()
                        || account.name().equals(pause.scope().account()))
                .toList();
        Optional<Pause> forAllTenants =
                own.stream().filter(pause -> pause.scope().tenant() == null).findFirst();
        State state =
                forAllTenants.isPresent() ? State.PAUSED : health.isBreakerClosed(account) ? State.ACTIVE : State.OPEN;
        return new AccountStatus(
                account.name(),
                account.kind(),
                account.workKind(),
                state,
                forAllTenants.map(Pause::reason).orElse(state == State.OPEN ? "most calls fail" : null),
                own.stream().map(PauseView::of).toList(),
                account.limits().rate().toString(),
                account.limits().inFlight(),
                allowanceLeft(account).orElse(null),
                rateLimiters.of(account.limits()).use());
    }
}
