package dev.barid.cli;

import static java.util.stream.Collectors.joining;

import dev.barid.api.Operator;
import dev.barid.api.Operators;
import dev.barid.callback.Receivers;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.cli.routes.OwnRoutes;
import dev.barid.inbox.InboxAccount;
import dev.barid.platform.CannotStart;
import dev.barid.platform.Home;
import dev.barid.platform.input.ConfigFiles;
import dev.barid.platform.input.Fault;
import dev.barid.provider.Accounts;
import dev.barid.vendor.Vendors;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** A home whose every file has been read and found sound. */
record Installation(
        Home home,
        Map<String, String> variables,
        Settings settings,
        Catalog catalog,
        Accounts accounts,
        OwnRoutes routes,
        List<String> unusedFiles,
        String digest) {
    /** @throws CannotStart listing every fault, with its file and key */
    static Installation read(Home home, Map<String, String> variables) {
        if (!Files.isDirectory(home.root())) {
            throw new CannotStart(home.root() + " is not a folder. `barid init` writes a home.");
        }
        if (Files.notExists(home.settingsFile()) && Files.notExists(home.catalog())) {
            throw new CannotStart(
                    home.root() + " holds no home. Name one with --home, or write one with `barid init`.");
        }
        return read(
                home,
                variables,
                faults -> new CannotStart(
                        faults.stream().map(fault -> fault + "\n").collect(joining())
                                + faults.size()
                                + (faults.size() == 1 ? " fault in " : " faults in ")
                                + home.root()));
    }

    static Installation read(
            Home home, Map<String, String> variables, Function<List<Fault>, RuntimeException> refusal) {
        var files = new ConfigFiles(home, variables);
        Optional<Settings> settings = new SettingsReader(files, environment(home, variables)).read();
        Catalog catalog = Catalog.read(files);
        Accounts accounts = Accounts.read(
                        files, Vendors.all(), catalog.tenants().keySet())
                .withBuiltIn(Receivers.of(catalog), files)
                .withBuiltIn(InboxAccount.of(catalog), files);
        OwnRoutes routes = OwnRoutes.read(files, variables, catalog.tenants().keySet());
        List<String> unused = files.unusedFiles();
        String digest = files.digest();

        if (!files.placedFaults().isEmpty()) {
            throw refusal.apply(files.placedFaults());
        }
        return new Installation(home, variables, settings.orElseThrow(), catalog, accounts, routes, unused, digest);
    }

    /** Spring's view of the home: the jar's defaults under its {@code application.yaml}, and no file from elsewhere. */
    static ConfigurableEnvironment environment(Home home, Map<String, String> variables) {
        var environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(name, new SystemEnvironmentPropertySource(name, Map.copyOf(variables)));
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "home",
                        Map.of(
                                "spring.config.location",
                                List.of("classpath:/defaults.yaml", "file:" + home.settingsFile()))));
        return environment;
    }

    Operators operators() {
        return new Operators(
                settings.operators().isEmpty() ? List.of(Operator.generatedIn(home)) : settings.operators());
    }

    /** What is allowed, and probably not meant. */
    List<String> warnings() {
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

    @Override
    public String toString() {
        return "Installation[" + home.root() + "]";
    }
}
