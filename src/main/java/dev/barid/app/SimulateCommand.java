package dev.barid.app;

import dev.barid.cli.Barid;
import dev.barid.cli.Subcommand;
import dev.barid.infra.Loopback;
import dev.barid.infra.StartupException;
import dev.barid.simulator.TestSimulator;
import java.io.IOException;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "simulate", description = "Runs the provider simulator alone, on loopback.")
public final class SimulateCommand extends Subcommand {
    public static final int HTTP_PORT = 8090;
    public static final int SMTP_PORT = 2525;
    static final int APNS_PORT = 2197;

    @Option(names = "--port", description = "For the HTTP providers and the control API. Default: ${DEFAULT-VALUE}.")
    int port = HTTP_PORT;

    @Option(names = "--smtp-port", description = "Default: ${DEFAULT-VALUE}.")
    int smtpPort = SMTP_PORT;

    @Option(names = "--apns-port", description = "Default: ${DEFAULT-VALUE}.")
    int apnsPort = APNS_PORT;

    @Override
    public Integer call() throws IOException, InterruptedException {
        TestSimulator simulator = start();
        Barid.closeAtExit(simulator);
        print("""
                The simulator is ready.

                  Twilio    %1$s  account_sid %3$s, auth_token %4$s
                  Vonage    %1$s  api_key %8$s, api_secret %9$s, signature_secret %10$s
                  SMTP      %7$s:%2$d         username %5$s, password %6$s
                  SendGrid  %1$s  api_key %11$s, verification_key %12$s
                  APNs      %13$s  its account's file: %1$s/simulator/apns/account
                  FCM       %1$s  its account's file: %1$s/simulator/fcm/account
                  17TRACK   %1$s/track/v2.4  api_key %14$s
                  AfterShip %1$s/tracking/2026-01  api_key %15$s, webhook_secret %16$s
                  Calls     %1$s/simulator/twilio/calls""".formatted(
                        simulator.url(),
                        simulator.smtpPort(),
                        TestSimulator.TWILIO_ACCOUNT_SID,
                        TestSimulator.TWILIO_AUTH_TOKEN,
                        TestSimulator.SMTP_USERNAME,
                        TestSimulator.SMTP_PASSWORD,
                        Loopback.HOST,
                        TestSimulator.VONAGE_API_KEY,
                        TestSimulator.VONAGE_API_SECRET,
                        TestSimulator.VONAGE_SIGNATURE_SECRET,
                        TestSimulator.SENDGRID_API_KEY,
                        TestSimulator.SENDGRID_VERIFICATION_KEY,
                        simulator.push().apnsUrl(),
                        TestSimulator.TRACK17_API_KEY,
                        TestSimulator.AFTERSHIP_API_KEY,
                        TestSimulator.AFTERSHIP_WEBHOOK_SECRET));
        return Barid.runUntilStopped();
    }

    private TestSimulator start() throws IOException {
        try {
            return TestSimulator.start(port, smtpPort, apnsPort, Clock.systemUTC(), null);
        } catch (IllegalArgumentException e) {
            throw new StartupException("A port is a number from 0 to 65535.");
        } catch (java.net.BindException e) {
            throw new StartupException("Port " + port + ", " + smtpPort + " or " + apnsPort
                    + " is in use. Choose others with --port, --smtp-port and --apns-port.");
        }
    }
}
