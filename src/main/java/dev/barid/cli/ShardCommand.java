package dev.barid.cli;

import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.Schema;
import picocli.CommandLine.Command;

@Command(
        name = "shard",
        description = "Moves the history of a stopped installation to the workers of a Citus cluster."
                + " If it is interrupted, run it again.")
final class ShardCommand extends DatabaseCommand {

    ShardCommand() {
        super("conversion", DATABASE);
    }

    @Override
    void run(Home home, Settings settings) {
        DatabaseLogin login = settings.database();
        if (login == null) {
            throw new StartupException("The embedded database has no Citus. Set spring.datasource to a coordinator.");
        }
        Schema.of(login).shard(table -> print("Distributed " + table.name() + "."));
        print("History is on the workers. Start the nodes.");
    }
}
