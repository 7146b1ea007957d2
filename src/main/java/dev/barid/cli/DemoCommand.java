package dev.barid.cli;

import dev.barid.api.HubClient;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import dev.barid.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Runs the hub, its servers and the simulator in a demo home, and sends samples.")
final class DemoCommand extends Subcommand {
    private static final String MARKER = ".demo";

    @Option(names = "--home", paramLabel = "DIR", description = "Made if it is missing. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("barid-demo");

    @Override
    public Integer call() throws IOException, InterruptedException {
        var home = new Home(folder);
        prepare(home);
        say("Starting PostgreSQL, Artemis, the simulator and the hub in " + home.root() + " ...");
        Simulator simulator = Simulator.start(
                Loopback.preferredOrFreePort(SimulateCommand.HTTP_PORT),
                Loopback.preferredOrFreePort(SimulateCommand.SMTP_PORT));
        // None of the process's own variables: a real provider's credentials among them must play no part.
        Map<String, String> variables = Hub.portVariables(Loopback::preferredOrFreePort);
        variables.put("TWILIO_BASE_URL", simulator.url().toString());
        variables.put("SMTP_PORT", Integer.toString(simulator.smtpPort()));
        Hub hub = Hub.start(home, variables, Clock.systemUTC());
        Barid.closeAtExit(hub, simulator);

        Secret apiKey = Secrets.apiKey(home);
        new DemoTour(HubClient.tenant(hub.url(), apiKey), simulator, this::say).run();
        say("""

                  API, browsable  %1$s/docs
                  API key         %2$s
                  Operators       %3$s/admin/v1/providers  (user admin, password %4$s)
                  What was sent   %5$s/simulator/twilio/calls and /simulator/smtp/calls

                Send one yourself:

                curl %1$s/v1/notifications -H 'Authorization: Bearer %2$s' -H 'Content-Type: application/json' -d '%6$s'

                Ctrl-C stops the demo.""".formatted(
                        hub.url(),
                        apiKey.value(),
                        hub.managementUrl(),
                        Secrets.admin(home).password().value(),
                        simulator.url(),
                        DemoTour.OTP));
        return Barid.runUntilStopped();
    }

    /** Only ever a home that a demo made, since another's accounts could be real. */
    private static void prepare(Home home) throws IOException {
        Path marker = home.root().resolve(MARKER);
        if (Files.notExists(marker)) {
            // The simulator's recipients that force an outcome are US numbers.
            Starter.write(home, List.of("GB", "US"), ZoneId.of("Europe/London"));
            Files.createFile(marker);
        }
    }
}
