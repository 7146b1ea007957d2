package dev.barid.shipment.model;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.provider.spi.tracking.Tracker;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the provider accounts that register and track parcels. */
@Component
public class TrackingAccounts {
    private final Accounts accounts;
    private final Adapters adapters;

    TrackingAccounts(Accounts accounts, Adapters adapters) {
        this.accounts = accounts;
        this.adapters = adapters;
    }

    public List<Account> accounts() {
        return accounts.ofWorkKind(Tracker.WORK_KIND);
    }

    public Optional<Account> named(String name) {
        return accounts.named(name).filter(account -> account.workKind().equals(Tracker.WORK_KIND));
    }

    /** Returns the tenant's first account, or throws. There is no failover: another provider would charge again. */
    public Account serving(Tenant tenant) {
        return accounts().stream()
                .filter(account ->
                        account.serves().matches(new RoutingAttributes(tenant.name(), TrafficClass.LIVE, null)))
                .findFirst()
                .orElseThrow(() -> Problem.forbidden("No tracking account in providers/ serves this tenant."));
    }

    public Tracker trackerOf(Account account) {
        return adapters.as(Tracker.class, account).orElseThrow();
    }

    public ParcelSettings settingsOf(String account) {
        return named(account)
                .map(known -> ParcelSettings.of(known, trackerOf(known)))
                .orElse(ParcelSettings.NO_ACCOUNT);
    }
}
