package dev.barid.callback;

import dev.barid.account.Account;
import dev.barid.catalog.CallbackSettings;
import dev.barid.catalog.Catalog;
import dev.barid.provider.spi.Adapter;
import dev.barid.ratelimit.AccountLimits;
import java.util.List;
import java.util.stream.Stream;

/** Makes each tenant's callback receiver an account, which gives it its own rate limit and breaker. */
public final class ReceiverAccounts {
    static final String KIND = "callback";

    /** A record, so that a reload can tell whether the account has changed. */
    private record SenderFactory(CallbackSettings settings) implements Adapter.Factory {
        @Override
        public Adapter open(Adapter.Context context) {
            return new CallbackSender(settings, context);
        }
    }

    private ReceiverAccounts() {}

    public static List<Account> of(Catalog catalog) {
        return catalog.tenants().values().stream()
                .flatMap(tenant ->
                        Stream.ofNullable(tenant.callback()).map(settings -> accountOf(tenant.name(), settings)))
                .toList();
    }

    static String nameOf(String tenant) {
        return KIND + "." + tenant;
    }

    static Account accountOf(String tenant, CallbackSettings settings) {
        String name = nameOf(tenant);
        return Account.builtIn(
                name,
                KIND,
                settings.timeout(),
                AccountLimits.of(name, settings.rate(), settings.inFlight()),
                new SenderFactory(settings));
    }
}
