package dev.barid.provider;

import static java.util.Objects.requireNonNull;

import dev.barid.platform.Vault;
import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;

/** The open adapter of each account. */
public final class Adapters implements AutoCloseable {
    private final Map<String, Adapter> byAccount = new HashMap<>();

    public Adapters(Accounts accounts, CamelContext camel, URI publicUrl, Clock clock, Vault vault) {
        for (Account account : accounts.all()) {
            var surroundings = new Adapter.Surroundings(
                    camel, URI.create(publicUrl + "/webhooks/" + account.name()), clock, vault);
            byAccount.put(account.name(), account.adapter().open(account, surroundings));
        }
    }

    public Adapter of(Account account) {
        return requireNonNull(byAccount.get(account.name()));
    }

    /** Empty for an account that does another kind of work. */
    public <T extends Adapter> Optional<T> as(Class<T> kind, Account account) {
        return Optional.of(of(account)).filter(kind::isInstance).map(kind::cast);
    }

    public Messenger messengerOf(Account account) {
        return as(Messenger.class, account).orElseThrow();
    }

    @Override
    public void close() {
        byAccount.values().forEach(Adapter::close);
    }
}
