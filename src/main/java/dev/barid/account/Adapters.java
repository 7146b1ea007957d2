package dev.barid.account;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageSender;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The open adapter of each account. */
public final class Adapters implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Adapters.class);

    private final Map<String, Adapter> byAccount = new ConcurrentHashMap<>();
    /** Calls that began before a reload may still be using these. */
    private final List<Adapter> replaced = new ArrayList<>();

    private final Function<Account, Adapter.Context> contextOf;

    public Adapters(Accounts accounts, CamelContext camel, URI publicUrl, Clock clock, FieldEncryptor encryptor) {
        this.contextOf = account -> new AdapterContext(
                account, camel, URI.create(publicUrl + "/webhooks/" + account.name()), clock, encryptor);
        open(accounts.all());
    }

    /** Opens all the adapters or none. Each replaces the adapter of an earlier account with the same name. */
    public synchronized void open(List<Account> accounts) {
        var opened = new HashMap<String, Adapter>();
        try {
            accounts.forEach(account ->
                    opened.put(account.name(), account.adapterFactory().open(contextOf.apply(account))));
        } catch (RuntimeException e) {
            opened.values().forEach(Adapters::closeOrLog);
            throw e;
        }
        opened.forEach((name, adapter) ->
                Optional.ofNullable(byAccount.put(name, adapter)).ifPresent(replaced::add));
    }

    public Adapter of(Account account) {
        return requireNonNull(byAccount.get(account.name()));
    }

    /** Empty for an account that does another kind of work. */
    public <T extends Adapter> Optional<T> as(Class<T> kind, Account account) {
        return Optional.of(of(account)).filter(kind::isInstance).map(kind::cast);
    }

    public MessageSender senderOf(Account account) {
        return as(MessageSender.class, account).orElseThrow();
    }

    public synchronized void closeAllBut(List<Account> inUse) {
        Set<String> names = inUse.stream().map(Account::name).collect(toSet());
        for (String name : Set.copyOf(byAccount.keySet())) {
            if (!names.contains(name)) {
                replaced.add(requireNonNull(byAccount.remove(name)));
            }
        }
        replaced.forEach(Adapters::closeOrLog);
        replaced.clear();
    }

    @Override
    public synchronized void close() {
        Stream.concat(replaced.stream(), byAccount.values().stream()).forEach(Adapters::closeOrLog);
    }

    private static void closeOrLog(Adapter adapter) {
        try {
            adapter.close();
        } catch (PluginException e) {
            LOG.warn("An adapter could not be closed", e);
        }
    }
}
