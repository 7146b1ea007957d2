package dev.barid.app.home;

import dev.barid.account.Accounts;
import dev.barid.api.auth.Operator;
import dev.barid.api.auth.Operators;
import dev.barid.app.ownroutes.OwnRoutes;
import dev.barid.app.settings.Settings;
import dev.barid.app.settings.SettingsReader;
import dev.barid.callback.ReceiverAccounts;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.reader.CatalogReader;
import dev.barid.channel.inbox.InboxAdapter;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * A home whose files have all been read and found valid.
 *
 * @param variables the environment, which fills the placeholders in those files
 * @param digest of the catalog and the accounts, by which nodes compare their configurations
 */
public record ValidatedHome(
        Home home,
        Map<String, String> variables,
        Settings settings,
        Catalog catalog,
        Accounts accounts,
        OwnRoutes routes,
        List<String> unusedFiles,
        String digest) {
    /** @throws StartupException listing every fault, with its file and key */
    public static ValidatedHome read(Home home, Map<String, String> variables) {
        HomeFolder.requireHome(home, StartupException::new);
        return read(home, variables, faults -> {
            String count = faults.size() + (faults.size() == 1 ? " fault in " : " faults in ") + home.root();
            return new StartupException(StringUtils.join(faults, "\n") + "\n" + count);
        });
    }

    public static ValidatedHome read(
            Home home, Map<String, String> variables, Function<List<Fault>, RuntimeException> toException) {
        var files = new ConfigFiles(home, variables);
        Optional<Settings> settings = new SettingsReader(files, variables).read();
        Catalog catalog = CatalogReader.read(files);
        Accounts accounts = Accounts.read(files, catalog.tenants().keySet())
                .withBuiltIn(ReceiverAccounts.of(catalog), files)
                .withBuiltIn(InboxAdapter.accountsFor(catalog), files);
        OwnRoutes routes = OwnRoutes.read(files, variables, catalog.tenants().keySet());
        List<String> unused = files.unusedFiles();
        String digest = files.digest();

        if (!files.faultsByKey().isEmpty()) {
            throw toException.apply(files.faultsByKey());
        }
        return new ValidatedHome(home, variables, settings.orElseThrow(), catalog, accounts, routes, unused, digest);
    }

    public Operators operators() {
        return new Operators(
                settings.operators().isEmpty() ? List.of(Operator.generatedIn(home)) : settings.operators());
    }

    /** Describes what is allowed but probably a mistake. */
    public List<String> warnings() {
        var warnings = new ArrayList<>(unusedFiles);
        for (Channel channel : Channel.values()) {
            List<String> types = catalog.types().values().stream()
                    .filter(type -> type.rules().allChannels().contains(channel))
                    .map(NotificationType::name)
                    .toList();
            if (!types.isEmpty() && accounts.of(channel).isEmpty()) {
                warnings.add("No account in providers/ sends " + channel + ", which these types use: "
                        + String.join(", ", types));
            }
        }
        accounts.all().stream()
                .filter(account -> account.omitsCallbacks(settings.publicUrl()))
                .forEach(account -> warnings.add(account.name()
                        + " sends without asking for receipts, as its provider cannot reach barid.public-url ("
                        + settings.publicUrl() + "). Set that to the hub's public address"));
        return warnings;
    }

    /** Leaves out the variables, which hold secrets. */
    @Override
    public String toString() {
        return "ValidatedHome[" + home.root() + "]";
    }
}
