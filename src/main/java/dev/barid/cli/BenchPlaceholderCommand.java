package dev.barid.cli;

import dev.barid.infra.StartupException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Lists {@code bench} in the help. The bench is in a jar of its own, which the launcher runs in place of this one. */
@Command(
        name = "bench",
        description = "Runs load tests against a hub and a simulator of its own. Exits with 1 if a target is missed.")
final class BenchPlaceholderCommand extends Subcommand {
    @Unmatched
    List<String> ignored = new ArrayList<>();

    @Override
    public Integer call() {
        throw new StartupException("The bench is not in this jar: unpack barid.tar, and run `barid/bin/barid bench`.");
    }
}
