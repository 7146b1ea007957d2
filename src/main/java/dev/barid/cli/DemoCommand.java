package dev.barid.cli;

import dev.barid.api.auth.Operator;
import dev.barid.app.Hub;
import dev.barid.app.home.StarterHome;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.simulator.Simulator;
import dev.barid.simulator.apns.ApnsSimulator;
import dev.barid.simulator.fcm.FcmSimulator;
import dev.barid.simulator.smtp.SmtpSimulator;
import dev.barid.simulator.track17.Track17Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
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
        print("Starting PostgreSQL, Artemis, the simulator and the hub in " + home.root() + " ...");
        Simulator simulator = Simulator.start(
                Loopback.preferredOrFreePort(Simulator.DEFAULT_PORT),
                Map.of("smtp", Loopback.preferredOrFreePort(SmtpSimulator.DEFAULT_PORT)));
        addAllChannels(home, simulator);
        // The process's own variables are left out, as they may hold a real provider's credentials.
        Map<String, String> variables = Loopback.portVariables(Loopback::preferredOrFreePort);
        variables.put("TWILIO_BASE_URL", simulator.url().toString());
        variables.put("TRACK17_BASE_URL", simulator.url() + "/track/v2.4");
        variables.put(
                "SMTP_PORT", Integer.toString(simulator.get(SmtpSimulator.class).port()));
        Hub hub = Hub.start(home, variables, Clock.systemUTC());
        Barid.closeAtExit(hub, simulator);

        simulator.get(Track17Simulator.class).postEventsTo(hub.url().resolve("/webhooks/17track"));
        Secret apiKey = home.secret(StarterHome.API_KEY);
        var tour = new DemoTour(HubClient.tenant(hub.url(), apiKey), simulator, this::print);
        tour.run();
        print("""

                  API, browsable  %1$s/docs
                  API key         %2$s
                  Console         %3$s/console  (user admin, password %4$s)
                  What was sent   %5$s/simulator/twilio/calls, and the same for smtp, apns, fcm and 17track
                  Sam's inbox     %1$s/inbox/index.html#inbox_token=%7$s

                Send one yourself:

                curl %1$s/v1/notifications -H 'Authorization: Bearer %2$s' -H 'Content-Type: application/json' -d '%6$s'

                Ctrl-C stops the demo.""".formatted(
                        hub.url(),
                        apiKey.value(),
                        hub.managementUrl(),
                        Operator.generatedIn(home).password().value(),
                        simulator.url(),
                        DemoTour.OTP,
                        tour.inboxToken()));
        return Barid.runUntilStopped();
    }

    /** Runs at each start, as the push accounts' files hold the simulator's ports. */
    private static void addAllChannels(Home home, Simulator simulator) throws IOException {
        Files.writeString(
                home.providers().resolve("apns.yaml"),
                simulator.get(ApnsSimulator.class).accountFile().orElseThrow());
        Files.writeString(
                home.providers().resolve("fcm.yaml"),
                simulator.get(FcmSimulator.class).accountFile().orElseThrow());
        Files.write(
                home.catalog().resolve("types/order.shipped.yaml"),
                new ClassPathResource("demo/order.shipped.yaml").getContentAsByteArray());
    }

    /** Uses only a home that a demo wrote, as any other could have real accounts. */
    private static void prepare(Home home) throws IOException {
        Path marker = home.root().resolve(MARKER);
        if (!Files.exists(marker)) {
            // The simulator's recipients that force an outcome are US numbers.
            StarterHome.write(home, List.of("GB", "US"), ZoneId.of("Europe/London"));
            Files.createFile(marker);
        }
    }
}
