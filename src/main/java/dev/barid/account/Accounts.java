package dev.barid.account;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Provider;
import dev.barid.provider.spi.message.RoutingAttributes;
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

    /** @param sources by name, what each was read from. An account whose source is equal is the same account */
    private record Contents(List<Account> all, Map<String, Object> sources) {}

    private volatile Contents contents;

    private Accounts(Stream<Account> all, Map<String, Object> sources) {
        this.contents = new Contents(
                all.sorted(Comparator.comparingInt(Account::priority).thenComparing(Account::name))
                        .toList(),
                sources);
    }

    public static Accounts read(ConfigFiles files, List<Provider> providers, Set<String> tenants) {
        Map<String, Provider> byKind = providers.stream().collect(toMap(Provider::kind, provider -> provider));
        var accounts = new ArrayList<Account>();
        var sources = new HashMap<String, Object>();
        var firstOnBudget = new HashMap<String, Account>();
        files.yamlFilesIn(files.home().providers())
                .forEach((name, path) -> files.yaml(path)
                        .ifPresent(file -> file.at("kind")
                                .required()
                                .optional(Parsers.oneOf(byKind.keySet()))
                                .map(byKind::get)
                                .ifPresent(provider -> {
                                    Account account = provider.account(name, file, tenants);
                                    for (AccountLimits limits : account.allLimits()) {
                                        Account first = firstOnBudget.putIfAbsent(limits.budget(), account);
                                        if (first != null && !first.allLimits().contains(limits)) {
                                            file.at("limits")
                                                    .reject("must equal those of " + first.name()
                                                            + ", with which it shares a budget");
                                        }
                                    }
                                    accounts.add(account);
                                    sources.put(name, List.of(file.node(), TextOrFile.contentsNamedIn(file)));
                                })));
        return new Accounts(accounts.stream(), sources);
    }

    /** Faults a file that takes the name or the budget of one. */
    public Accounts withBuiltIn(List<Account> builtIn, ConfigFiles files) {
        var sources = new HashMap<>(sources());
        for (Account own : builtIn) {
            sources.put(own.name(), own);
            for (Account account : all()) {
                Path file = files.home().providers().resolve(account.name() + ".yaml");
                if (account.name().equals(own.name())) {
                    files.reject(
                            file, new Fault("", "has the name of the hub's own " + own.name() + " account; rename it"));
                } else if (account.limits().budget().equals(own.name())) {
                    files.reject(
                            file, new Fault("limits.budget", "is that of the hub's own " + own.name() + " account"));
                }
            }
        }
        return new Accounts(Stream.concat(all().stream(), builtIn.stream()), sources);
    }

    /** Those that the other lacks, or has with other settings. */
    public List<Account> notIn(Accounts other) {
        return all().stream()
                .filter(account -> !Objects.equals(
                        sources().get(account.name()), other.sources().get(account.name())))
                .toList();
    }

    /** An account that has not changed stays the very object that it was. */
    public void replaceWith(Accounts edited) {
        List<Account> fresh = edited.notIn(this);
        contents = new Contents(
                edited.all().stream()
                        .map(account -> fresh.contains(account)
                                ? account
                                : named(account.name()).orElseThrow())
                        .toList(),
                edited.sources());
    }

    public List<Account> all() {
        return contents.all();
    }

    public Map<String, Object> sources() {
        return contents.sources();
    }

    public Optional<Account> named(@Nullable String name) {
        return all().stream().filter(account -> account.name().equals(name)).findFirst();
    }

    public List<Account> of(Channel channel) {
        return ofWorkKind(channel.toString());
    }

    public List<Account> ofWorkKind(String work) {
        return all().stream().filter(account -> account.workKind().equals(work)).toList();
    }

    public List<Account> serving(Channel channel, RoutingAttributes routing) {
        return of(channel).stream()
                .filter(account -> account.serves().matches(routing))
                .toList();
    }
}
