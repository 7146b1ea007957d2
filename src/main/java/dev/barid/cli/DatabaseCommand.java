package dev.barid.cli;

import dev.barid.app.FailureMessages;
import dev.barid.app.home.HomeFolder;
import dev.barid.app.settings.Settings;
import dev.barid.app.settings.SettingsReader;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.input.ConfigFiles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.Mixin;

/**
 * A command that works on a home's database. It fails only on faults in the settings that it uses, so a backup from cron
 * needs no provider's password, and a broken template does not stop it.
 */
abstract class DatabaseCommand extends Subcommand {
    static final Pattern DATABASE = Pattern.compile("spring\\.datasource");
    static final Pattern DATABASE_AND_KEYS = Pattern.compile("spring\\.datasource|encryption-key");

    @Mixin
    HomeOption option = new HomeOption();

    private final String operation;
    private final Pattern settingsUsed;

    DatabaseCommand(String operation, Pattern settingsUsed) {
        this.operation = operation;
        this.settingsUsed = settingsUsed;
    }

    abstract void run(Home home, Settings settings) throws IOException, SQLException;

    @Override
    public final Integer call() {
        Home home = option.home();
        try {
            run(home, settingsOf(home, System.getenv()));
            return 0;
        } catch (IOException | SQLException | RuntimeException e) {
            throw FailureMessages.toStartupException("The " + operation + " failed", e);
        }
    }

    static void refuseOutsideDatabase(Settings settings) {
        if (settings.database() != null) {
            throw new StartupException(
                    "This home uses an outside database. Back it up and restore it with PostgreSQL's own"
                            + " tools, and start a restored copy with `barid serve --paused`.");
        }
    }

    private Settings settingsOf(Home home, Map<String, String> variables) {
        HomeFolder.requireHome(home, StartupException::new);
        var files = new ConfigFiles(home, variables);
        Optional<Settings> settings = new SettingsReader(files, variables).read();
        List<String> faults = files.faults().stream()
                .filter(fault ->
                        settings.isEmpty() || settingsUsed.matcher(fault).find())
                .toList();
        if (!faults.isEmpty()) {
            throw new StartupException(String.join("\n", faults));
        }
        return settings.orElseThrow();
    }
}
