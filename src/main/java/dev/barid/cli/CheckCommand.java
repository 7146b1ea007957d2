package dev.barid.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Validates a home, and lists every fault with its file and key.")
final class CheckCommand extends Subcommand {
    @Mixin
    HomeOption option = new HomeOption();

    @Override
    public Integer call() {
        Installation installation = Installation.read(option.home(), System.getenv());
        installation.warnings().forEach(warning -> say("Warning: " + warning));
        say("%s is sound. Tenants: %d, types: %d, provider accounts: %d."
                .formatted(
                        installation.home().root(),
                        installation.catalog().tenants().size(),
                        installation.catalog().types().size(),
                        installation.accounts().all().size()));
        return 0;
    }
}
