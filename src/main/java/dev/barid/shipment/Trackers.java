package dev.barid.shipment;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.Traffic;
import dev.barid.provider.tracking.Tracker;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The accounts that register and follow parcels. */
@Component
public class Trackers {

    private final Accounts accounts;
    private final Adapters adapters;

    Trackers(Accounts accounts, Adapters adapters) {
        this.accounts = accounts;
        this.adapters = adapters;
    }

    public List<Account> accounts() {
        return accounts.carrying(Tracker.WORK);
    }

    public Optional<Account> named(String name) {
        return accounts().stream()
                .filter(account -> account.name().equals(name))
                .findFirst();
    }

    /**
     * There is no failover: a second provider would charge for the same parcel again.
     *
     * @throws Problem if the tenant has none
     */
    public Account serving(Tenant tenant) {
        return accounts().stream()
                .filter(account -> account.serves().matches(new Traffic(tenant.name(), TrafficClass.LIVE, null)))
                .findFirst()
                .orElseThrow(() ->
                        new Problem(Problem.Code.FORBIDDEN, "No tracking account in providers/ serves this tenant."));
    }

    public Tracker of(Account account) {
        return adapters.as(Tracker.class, account).orElseThrow();
    }

    public Terms termsOf(String account) {
        return named(account).map(known -> Terms.of(known, of(known))).orElse(Terms.NO_ACCOUNT);
    }
}
