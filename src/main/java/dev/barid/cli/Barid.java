package dev.barid.cli;

import static java.util.Objects.requireNonNullElse;

import dev.barid.app.FailureMessages;
import dev.barid.cli.remote.DeadLettersCommand;
import dev.barid.cli.remote.ImportCommand;
import dev.barid.cli.remote.LanesCommand;
import dev.barid.cli.remote.ProvidersCommand;
import dev.barid.cli.remote.ReloadCommand;
import dev.barid.cli.remote.RemoteCommand;
import dev.barid.cli.remote.SendCommand;
import dev.barid.cli.remote.StatusCommand;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The main class: the {@code barid} command and its subcommands. */
@Command(
        name = "barid",
        description = "Sends notifications, follows shipments, and says honestly what became of them.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Barid.Version.class,
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            ServeCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RotateKeyCommand.class,
            ShardCommand.class,
            SendCommand.class,
            StatusCommand.class,
            ImportCommand.class,
            LanesCommand.class,
            ProvidersCommand.class,
            DeadLettersCommand.class,
            ReloadCommand.class,
            SimulateCommand.class,
            BenchPlaceholderCommand.class
        })
public final class Barid {
    private Barid() {}

    public static void main(String[] arguments) {
        runAndExit(commandLine(), arguments);
    }

    /** Runs a subcommand from another jar in place of its placeholder, with the arguments that follow its name. */
    public static void runWith(Subcommand command, String[] arguments) {
        var subcommand = new CommandLine(command);
        String name = subcommand.getCommandName();
        CommandLine commandLine = commandLine();
        commandLine.getCommandSpec().removeSubcommand(name);
        runAndExit(
                commandLine.addSubcommand(subcommand),
                Stream.concat(Stream.of(name), Stream.of(arguments)).toArray(String[]::new));
    }

    private static void runAndExit(CommandLine commandLine, String[] arguments) {
        CommandLine chosen =
                arguments.length == 0 ? null : commandLine.getSubcommands().get(arguments[0]);
        if (chosen != null && chosen.getCommand() instanceof RemoteCommand) {
            // A command that only calls a hub logs nothing, and starts sooner without Logback.
            System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
            System.setProperty("slf4j.internal.verbosity", "WARN");
        } else {
            // Libraries stay silent until Spring has set logging up, and in the commands that never start it.
            LoggingSystem.get(Barid.class.getClassLoader()).beforeInitialize();
        }
        // Exits after a failure too: a half-started broker's threads would keep the process, and its locks, alive.
        System.exit(commandLine.execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Barid())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, failed, parsed) -> {
                    failed.getErr().println(FailureMessages.describe(failure).orElseThrow(() -> failure));
                    return 1;
                });
    }

    /** Closes these, in order, when the process is told to end. */
    public static void closeAtExit(AutoCloseable... running) {
        Runnable stop = () -> {
            for (AutoCloseable part : running) {
                try {
                    part.close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(Barid.class).error("Stopping failed", e);
                }
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread(stop, "stop"));
    }

    public static int runUntilStopped() throws InterruptedException {
        Thread.currentThread().join();
        return 0;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Barid.class.getPackage().getImplementationVersion();
            return new String[] {"Barid " + requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
