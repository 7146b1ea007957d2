package dev.barid.cli;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Loopback;
import dev.barid.simulator.Simulator;
import java.io.IOException;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "simulate", description = "Runs the provider simulator alone, on loopback.")
final class SimulateCommand extends Subcommand {
    static final int HTTP_PORT = 8090;
    static final int SMTP_PORT = 2525;
    static final int APNS_PORT = 2197;

    @Option(names = "--port", description = "For the HTTP providers and the control API. Default: ${DEFAULT-VALUE}.")
    int port = HTTP_PORT;

    @Option(names = "--smtp-port", description = "Default: ${DEFAULT-VALUE}.")
    int smtpPort = SMTP_PORT;

    @Option(names = "--apns-port", description = "Default: ${DEFAULT-VALUE}.")
    int apnsPort = APNS_PORT;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Simulator simulator = start();
        Barid.closeAtExit(simulator);
        say("""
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
                        Simulator.TWILIO_ACCOUNT_SID,
                        Simulator.TWILIO_AUTH_TOKEN,
                        Simulator.SMTP_USERNAME,
                        Simulator.SMTP_PASSWORD,
                        Loopback.HOST,
                        Simulator.VONAGE_API_KEY,
                        Simulator.VONAGE_API_SECRET,
                        Simulator.VONAGE_SIGNATURE_SECRET,
                        Simulator.SENDGRID_API_KEY,
                        Simulator.SENDGRID_VERIFICATION_KEY,
                        simulator.push().apnsUrl(),
                        Simulator.TRACK17_API_KEY,
                        Simulator.AFTERSHIP_API_KEY,
                        Simulator.AFTERSHIP_WEBHOOK_SECRET));
        return Barid.runUntilStopped();
    }

    private Simulator start() throws IOException {
        try {
            return Simulator.start(port, smtpPort, apnsPort, Clock.systemUTC(), null);
        } catch (IllegalArgumentException e) {
            throw new CannotStart("A port is a number from 0 to 65535.");
        } catch (java.net.BindException e) {
            throw new CannotStart("Port " + port + ", " + smtpPort + " or " + apnsPort
                    + " is in use. Choose others with --port, --smtp-port and --apns-port.");
        }
    }
}
