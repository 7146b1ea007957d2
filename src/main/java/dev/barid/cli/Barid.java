package dev.barid.cli;

import static java.util.Objects.requireNonNullElse;

import dev.barid.app.SimulateCommand;
import dev.barid.bench.BenchCommand;
import dev.barid.cli.remote.DeadLettersCommand;
import dev.barid.cli.remote.ImportCommand;
import dev.barid.cli.remote.LanesCommand;
import dev.barid.cli.remote.ProvidersCommand;
import dev.barid.cli.remote.ReloadCommand;
import dev.barid.cli.remote.RemoteCommand;
import dev.barid.cli.remote.SendCommand;
import dev.barid.cli.remote.StatusCommand;
import dev.barid.infra.Disk;
import dev.barid.infra.StartupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;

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
            SendCommand.class,
            StatusCommand.class,
            ImportCommand.class,
            LanesCommand.class,
            ProvidersCommand.class,
            DeadLettersCommand.class,
            ReloadCommand.class,
            SimulateCommand.class,
            BenchCommand.class
        })
public final class Barid {
    private Barid() {}

    public static void main(String[] arguments) {
        CommandLine commandLine = commandLine();
        CommandLine chosen =
                arguments.length == 0 ? null : commandLine.getSubcommands().get(arguments[0]);
        // Those that only call a hub load nothing that logs, and start sooner without this.
        if (chosen == null || !(chosen.getCommand() instanceof RemoteCommand)) {
            // Libraries stay silent until Spring has set logging up, and in the commands that never start it.
            LoggingSystem.get(Barid.class.getClassLoader()).beforeInitialize();
        }
        // Also after a failure: a half-started broker's threads would keep the process, and its locks, alive.
        System.exit(commandLine.execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Barid())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(inWords(failure).orElseThrow(() -> failure));
                    return 1;
                });
    }

    /** Empty for a bug, whose stack trace is wanted. */
    private static Optional<String> inWords(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (cause instanceof IOException disk) {
            return Optional.of(Disk.describe(disk));
        }
        return failure instanceof StartupException ? Optional.ofNullable(failure.getMessage()) : Optional.empty();
    }

    /** Closes these, in order, when the process is told to end. */
    public static void closeAtExit(AutoCloseable... running) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            for (AutoCloseable part : running) {
                                try {
                                    part.close();
                                } catch (Exception e) {
                                    LoggerFactory.getLogger(Barid.class).error("Stopping failed", e);
                                }
                            }
                        },
                        "stop"));
    }

    public static int runUntilStopped() throws InterruptedException {
        Thread.currentThread().join();
        return 0;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Barid " + requireNonNullElse(Barid.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
