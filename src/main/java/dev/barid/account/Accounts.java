package dev.barid.account;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableList;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Provider;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.provider.spi.tracking.TrackingProvider;
import dev.barid.provider.support.TextOrFile;
import dev.barid.ratelimit.AccountLimits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A home's provider accounts, in failover order. Ask at each use, as a reload changes the answer. */
public final class Accounts {
    /** @param sources what each account was read from, by name. An account with an equal source is unchanged */
    private record Contents(
            List<Account> all,
            Map<String, Object> sources,
            Map<String, String> files,
            Map<String, Account> byName,
            Map<String, List<Account>> byWorkKind) {
        Contents(List<Account> all, Map<String, Object> sources, Map<String, String> files) {
            this(
                    all,
                    sources,
                    files,
                    // Two accounts share a name only in a home that is refused for it.
                    all.stream().collect(toMap(Account::name, account -> account, (first, second) -> first)),
                    all.stream().collect(groupingBy(Account::workKind, toUnmodifiableList())));
        }
    }

    private volatile Contents contents;

    private Accounts(Stream<Account> all, Map<String, Object> sources, Map<String, String> files) {
        Comparator<Account> failoverOrder =
                Comparator.comparingInt(Account::priority).thenComparing(Account::name);
        this.contents = new Contents(all.sorted(failoverOrder).toList(), sources, files);
    }

    /** Reads the home's {@code providers/}, and reports each fault to {@code files}. */
    public static Accounts read(ConfigFiles files, Set<String> tenants) {
        Map<String, Provider> providers = ProviderLoader.loadByKind(files);
        var accounts = new ArrayList<Account>();
        var sources = new HashMap<String, Object>();
        var paths = new HashMap<String, String>();
        var firstByBudget = new HashMap<String, Account>();
        files.yamlFilesIn(files.home().providers()).forEach((name, path) -> {
            Field file = files.yaml(path).orElse(null);
            Provider provider =
                    file == null ? null : providers.get(file.at("kind").text(Parsers.oneOf(providers.keySet())));
            if (file == null || provider == null) {
                return;
            }
            try {
                Account account = readOne(name, file, provider, tenants);
                accounts.add(account);
                paths.put(name, files.home().nameOf(path));
                checkSharedBudgets(account, file, firstByBudget);
                // A plug-in's class is a new object once a jar has changed, so a reload then reopens its accounts.
                sources.put(name, List.of(file.node(), TextOrFile.contentsNamedIn(file), provider.getClass()));
            } catch (PluginException e) {
                file.at("kind").reject("names a plug-in that " + e.reason());
            }
        });
        return new Accounts(accounts.stream(), sources, paths);
    }

    public static Account readOne(String name, Field file, Provider provider, Set<String> tenants) {
        return provider instanceof TrackingProvider tracking
                ? TrackingAccountReader.read(name, file, tracking, tenants)
                : MessageAccountReader.read(name, file, (MessageProvider) provider, tenants);
    }

    private static void checkSharedBudgets(Account account, Field file, Map<String, Account> firstByBudget) {
        for (AccountLimits limits : account.allLimits()) {
            Account first = firstByBudget.putIfAbsent(limits.budget(), account);
            if (first != null && !first.allLimits().contains(limits)) {
                file.at("limits").reject("must equal those of " + first.name() + ", with which it shares a budget");
            }
        }
    }

    /** Adds the built-in accounts, and rejects any file that takes the name or the budget of one of them. */
    public Accounts withBuiltIn(List<Account> builtIn, ConfigFiles files) {
        var sources = new HashMap<>(sources());
        builtIn.forEach(own -> sources.put(own.name(), own));
        Set<String> taken = builtIn.stream().map(Account::name).collect(toSet());
        for (Account account : all()) {
            Path file = files.home().providers().resolve(account.name() + ".yaml");
            String budget = account.limits().budget();
            if (taken.contains(account.name())) {
                files.reject(
                        file, new Fault("", "has the name of the hub's own " + account.name() + " account; rename it"));
            } else if (taken.contains(budget)) {
                files.reject(file, new Fault("limits.budget", "is that of the hub's own " + budget + " account"));
            }
        }
        return new Accounts(Stream.concat(all().stream(), builtIn.stream()), sources, contents.files());
    }

    /** The accounts that {@code other} lacks, or has with other settings. */
    public List<Account> notIn(Accounts other) {
        return all().stream()
                .filter(account -> !Objects.equals(
                        sources().get(account.name()), other.sources().get(account.name())))
                .toList();
    }

    /** An unchanged account keeps its instance. */
    public void replaceWith(Accounts edited) {
        Set<String> fresh = edited.notIn(this).stream().map(Account::name).collect(toSet());
        List<Account> all = edited.all().stream()
                .map(account -> fresh.contains(account.name())
                        ? account
                        : named(account.name()).orElseThrow())
                .toList();
        contents = new Contents(all, edited.sources(), edited.contents.files());
    }

    public List<Account> all() {
        return contents.all();
    }

    public Map<String, Object> sources() {
        return contents.sources();
    }

    /** The path within the home, such as {@code providers/twilio.yaml}. A built-in account has none. */
    public Optional<String> fileOf(String name) {
        return Optional.ofNullable(contents.files().get(name));
    }

    public Optional<Account> named(@Nullable String name) {
        return Optional.ofNullable(name).map(contents.byName()::get);
    }

    public List<Account> of(Channel channel) {
        return ofWorkKind(channel.toString());
    }

    public List<Account> ofWorkKind(String workKind) {
        return contents.byWorkKind().getOrDefault(workKind, List.of());
    }

    public List<Account> serving(Channel channel, String type, RoutingAttributes routing) {
        return of(channel).stream()
                .filter(account -> account.takes(type, routing))
                .toList();
    }
}
