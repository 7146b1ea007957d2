package dev.barid.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.capacity.Capacity;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.shipment.batch.AccountBooks;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** {@code /admin/v1/providers}. */
@Component
public class ProvidersAdmin {
    public enum State {
        ACTIVE,
        PAUSED,
        /** This node's breaker. */
        OPEN
    }

    /** @param holds what exactly is held. One on a single tenant leaves the account active */
    public record ProviderView(
            String account,
            String kind,
            String channel,
            State state,
            @Nullable String reason,
            List<HoldView> holds,
            String rate,
            int inFlightLimit,
            @Nullable Long allowanceLeft,
            @JsonUnwrapped Capacity.Use use) {}

    private final Accounts accounts;
    private final Holds holds;
    private final AccountHealth health;
    private final Capacities capacities;
    private final AccountBooks books;
    private final OperatorActions actions;

    ProvidersAdmin(
            Accounts accounts,
            Holds holds,
            AccountHealth health,
            Capacities capacities,
            AccountBooks books,
            OperatorActions actions) {
        this.actions = actions;
        this.accounts = accounts;
        this.holds = holds;
        this.health = health;
        this.capacities = capacities;
        this.books = books;
    }

    public Page<ProviderView> list() {
        return Page.whole(accounts.all().stream().map(this::viewOf).toList());
    }

    public ProviderView pause(String name, String operator) {
        Account account = named(name);
        holds.pause(Hold.Reach.account(name), operator);
        actions.record(operator, "pause account", name);
        return viewOf(account);
    }

    public ProviderView resume(String name, String operator) {
        Account account = named(name);
        holds.resume(Hold.Reach.account(name));
        actions.record(operator, "resume account", name);
        return viewOf(account);
    }

    private Account named(String name) {
        return accounts.named(name).orElseThrow(() -> Problem.notFound("account"));
    }

    private ProviderView viewOf(Account account) {
        List<Hold> own = holds.all().stream()
                .filter(hold -> hold.isOnEverything()
                        || account.name().equals(hold.reach().account()))
                .toList();
        Optional<Hold> onAll =
                own.stream().filter(hold -> hold.reach().tenant() == null).findFirst();
        State state = onAll.isPresent() ? State.PAUSED : health.isBreakerClosed(account) ? State.ACTIVE : State.OPEN;
        return new ProviderView(
                account.name(),
                account.kind(),
                account.carries(),
                state,
                onAll.map(Hold::reason).orElse(state == State.OPEN ? "most calls fail" : null),
                own.stream().map(HoldView::of).toList(),
                account.limits().rate().toString(),
                account.limits().inFlight(),
                books.allowanceOf(account.name())
                        .map(AccountBooks.Allowance::left)
                        .orElse(null),
                capacities.of(account.limits()).use());
    }
}
