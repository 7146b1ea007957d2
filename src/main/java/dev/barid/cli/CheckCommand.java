package dev.barid.cli;

import dev.barid.app.home.ValidatedHome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Validates a home, and lists every fault with its file and key.")
final class CheckCommand extends Subcommand {
    @Mixin
    HomeOption option = new HomeOption();

    @Override
    public Integer call() {
        ValidatedHome validated = ValidatedHome.read(option.home(), System.getenv());
        validated.warnings().forEach(warning -> print("Warning: " + warning));
        print("%s is sound. Tenants: %d, types: %d, provider accounts: %d."
                .formatted(
                        validated.home().root(),
                        validated.catalog().tenants().size(),
                        validated.catalog().types().size(),
                        validated.accounts().all().size()));
        return 0;
    }
}
