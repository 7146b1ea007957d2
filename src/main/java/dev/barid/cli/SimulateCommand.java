package dev.barid.cli;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.Home;
import dev.barid.infra.Plugins;
import dev.barid.infra.StartupException;
import dev.barid.simulator.Simulator;
import dev.barid.simulator.core.SimulatorPlugin;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Runs the provider simulator alone, on loopback.",
        preprocessor = SimulateCommand.PluginLoader.class)
final class SimulateCommand extends Subcommand {
    private static final int MAX_PORT = 65_535;

    @Option(names = "--port", description = "For the HTTP providers and the control API. Default: ${DEFAULT-VALUE}.")
    int port = Simulator.DEFAULT_PORT;

    @Mixin
    PluginHome home = new PluginHome();

    private final List<SimulatorPlugin> plugins = new ArrayList<>();
    private final Map<String, OptionSpec> portOptionsByProvider = new LinkedHashMap<>();

    static final class PluginHome {
        @Option(names = "--home", paramLabel = "DIR", description = "Also runs the simulators in this home's plugins/.")
        @Nullable
        Path folder;
    }

    /** Runs before the arguments are parsed, as each plug-in with a port of its own adds an option for that port. */
    static final class PluginLoader implements CommandLine.IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> stack, CommandSpec spec, ArgSpec unused, Map<String, Object> info) {
            var arguments = new ArrayList<>(stack);
            Collections.reverse(arguments);
            var home = new PluginHome();
            var firstPass = new CommandLine(home);
            // Only --home is read here. The real parse reports any error.
            firstPass.getCommandSpec().parser().collectErrors(true);
            firstPass.setUnmatchedArgumentsAllowed(true).parseArgs(arguments.toArray(String[]::new));

            var command = (SimulateCommand) spec.userObject();
            Simulator.plugins().forEach(plugin -> command.add(plugin, spec));
            if (home.folder != null) {
                pluginsIn(new Home(home.folder), spec.commandLine()).forEach(plugin -> command.add(plugin, spec));
            }
            return false;
        }

        private static List<SimulatorPlugin> pluginsIn(Home home, CommandLine commandLine) {
            var found = new ArrayList<SimulatorPlugin>();
            Path reading = Plugins.folderOf(home);
            if (!Files.isDirectory(reading)) {
                throw new CommandLine.ParameterException(commandLine, "There is no folder " + reading + ".");
            }
            try {
                Plugins plugins = Plugins.of(home);
                for (Path jar : plugins.jars()) {
                    reading = jar;
                    found.addAll(plugins.servicesIn(jar, SimulatorPlugin.class));
                }
            } catch (IOException | ServiceConfigurationError | LinkageError e) {
                throw new CommandLine.ParameterException(commandLine, "Cannot load " + reading + ": " + e, e);
            }
            return found;
        }
    }

    private void add(SimulatorPlugin plugin, CommandSpec spec) {
        plugins.add(plugin);
        plugin.defaultPort().ifPresent(defaultPort -> {
            OptionSpec option = OptionSpec.builder("--" + plugin.name() + "-port")
                    .type(int.class)
                    .paramLabel("<" + plugin.name() + "Port>")
                    .defaultValue(Integer.toString(defaultPort))
                    .description("Default: ${DEFAULT-VALUE}.")
                    .build();
            // A name that is taken is reported when the simulator starts.
            if (portOptionsByProvider.putIfAbsent(plugin.name(), option) == null) {
                spec.addOption(option);
            }
        });
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Simulator simulator = start();
        Barid.closeAtExit(simulator);
        print(describe(simulator));
        return Barid.runUntilStopped();
    }

    Simulator start() throws IOException {
        var ownPorts = new LinkedHashMap<String, Integer>();
        var portsByOption = new LinkedHashMap<>(Map.of("--port", port));
        portOptionsByProvider.forEach((name, option) -> {
            ownPorts.put(name, option.getValue());
            portsByOption.put(option.longestName(), option.getValue());
        });
        if (portsByOption.values().stream().anyMatch(number -> number < 0 || number > MAX_PORT)) {
            throw new StartupException("A port is a number from 0 to " + MAX_PORT + ".");
        }
        try {
            return Simulator.start(plugins, port, ownPorts, Clock.systemUTC(), null);
        } catch (IllegalArgumentException clash) {
            throw new StartupException(String.valueOf(clash.getMessage()));
        } catch (BindException e) {
            throw new StartupException("Port " + listed(portsByOption.values(), "or")
                    + " is in use. Choose others with " + listed(portsByOption.keySet(), "and") + ".");
        }
    }

    static String describe(Simulator simulator) {
        String summaries = simulator.providers().values().stream()
                .flatMap(provider -> provider.summary().stream())
                .collect(joining("\n  "));
        String firstName = simulator.providers().keySet().iterator().next();
        return "The simulator is ready.\n\n  %s\n  Calls     %s/simulator/%s/calls"
                .formatted(summaries, simulator.url(), firstName);
    }

    /** As in "a, b or c". */
    private static String listed(Collection<?> items, String conjunction) {
        return items.stream()
                .map(Object::toString)
                .collect(joining(", "))
                .replaceFirst(", (?!.*,)", " " + conjunction + " ");
    }
}
