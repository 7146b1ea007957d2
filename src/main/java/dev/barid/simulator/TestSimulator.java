package dev.barid.simulator;

import dev.barid.simulator.aftership.AfterShipSimulator;
import dev.barid.simulator.apns.ApnsSimulator;
import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.simulator.fcm.FcmSimulator;
import dev.barid.simulator.regional.RegionalSimulator;
import dev.barid.simulator.sendgrid.SendGridSigner;
import dev.barid.simulator.sendgrid.SendGridSimulator;
import dev.barid.simulator.smtp.SmtpSimulator;
import dev.barid.simulator.track17.Track17Simulator;
import dev.barid.simulator.twilio.TwilioSimulator;
import dev.barid.simulator.vonage.VonageSimulator;
import java.io.IOException;
import java.net.URI;
import java.security.interfaces.RSAPublicKey;
import java.time.Clock;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The providers' side of each contract, on loopback ports. It shares no code with the hub's adapters, so that it can
 * catch their mistakes.
 */
public final class TestSimulator implements AutoCloseable {
    public static final String TWILIO_ACCOUNT_SID = "AC00000000000000000000000000000000";
    public static final String TWILIO_AUTH_TOKEN = "simulator-token";
    public static final String VONAGE_API_KEY = "00000000";
    public static final String VONAGE_API_SECRET = "simulator-secret";
    public static final String VONAGE_SIGNATURE_SECRET = "simulator-signature-secret-0123456789";
    public static final String REGIONAL_API_KEY = "simulator-key";
    public static final String REGIONAL_RECEIPT_SECRET = "simulator-receipt-secret";
    public static final String SENDGRID_API_KEY = "SG.simulator-key";
    public static final String SENDGRID_VERIFICATION_KEY = SendGridSigner.VERIFICATION_KEY;
    public static final String SMTP_USERNAME = "barid";
    public static final String SMTP_PASSWORD = "simulator-password";
    public static final String TRACK17_API_KEY = "simulator-17track-key";
    public static final String AFTERSHIP_API_KEY = "simulator-aftership-key";
    public static final String AFTERSHIP_WEBHOOK_SECRET = "simulator-aftership-secret";

    private final TwilioSimulator twilio;
    private final VonageSimulator vonage;
    private final RegionalSimulator regional;
    private final SmtpSimulator smtp;
    private final SendGridSimulator sendGrid;
    private final Track17Simulator track17;
    private final AfterShipSimulator afterShip;
    private final HttpListener http;
    private final PushServices push;

    private TestSimulator(
            TwilioSimulator twilio,
            VonageSimulator vonage,
            RegionalSimulator regional,
            SmtpSimulator smtp,
            SendGridSimulator sendGrid,
            Track17Simulator track17,
            AfterShipSimulator afterShip,
            HttpListener http,
            PushServices push) {
        this.twilio = twilio;
        this.vonage = vonage;
        this.regional = regional;
        this.smtp = smtp;
        this.sendGrid = sendGrid;
        this.track17 = track17;
        this.afterShip = afterShip;
        this.http = http;
        this.push = push;
    }

    /**
     * Starts on the given ports, where 0 means any free one.
     *
     * @throws java.net.BindException when a port is taken
     */
    public static TestSimulator start(int httpPort, int smtpPort) throws IOException {
        return start(httpPort, smtpPort, Clock.systemUTC());
    }

    /** The clock dates calls and messages and drives the rate limit. Latency and delays pass in real time. */
    public static TestSimulator start(int httpPort, int smtpPort, Clock clock) throws IOException {
        return start(httpPort, smtpPort, clock, null);
    }

    /** With a context, which holds the server's key, the SMTP server offers STARTTLS and APNs speaks TLS. */
    public static TestSimulator start(int httpPort, int smtpPort, Clock clock, @Nullable SSLContext startTls)
            throws IOException {
        return start(httpPort, smtpPort, 0, clock, startTls);
    }

    /** The other ways to start give APNs any free port. */
    public static TestSimulator start(
            int httpPort, int smtpPort, int apnsPort, Clock clock, @Nullable SSLContext startTls) throws IOException {
        var apns = new ApnsSimulator(clock);
        var fcm = new FcmSimulator(clock);
        var twilio = new TwilioSimulator(clock);
        var vonage = new VonageSimulator(clock);
        var regional = new RegionalSimulator(clock);
        var smtp = new SmtpSimulator(smtpPort, clock, startTls);

        var sendGrid = new SendGridSimulator(clock);
        var track17 = new Track17Simulator(clock);
        var afterShip = new AfterShipSimulator(clock);
        var control = new ControlApi(
                Map.of(
                        "twilio",
                        twilio,
                        "vonage",
                        vonage,
                        "regional",
                        regional,
                        "smtp",
                        smtp,
                        "sendgrid",
                        sendGrid,
                        "apns",
                        apns,
                        "fcm",
                        fcm),
                Map.of("17track", track17, "aftership", afterShip),
                clock);
        var http = new HttpListener(
                httpPort,
                Map.of(
                        "/" + TwilioSimulator.API_VERSION + "/",
                        twilio,
                        VonageSimulator.MESSAGES_PATH,
                        vonage,
                        RegionalSimulator.PATH,
                        regional,
                        SendGridSimulator.SEND_PATH,
                        sendGrid,
                        SendGridSimulator.WEBHOOK_SETTING_PATH,
                        sendGrid::serveWebhookSetting,
                        Track17Simulator.PATH,
                        track17,
                        AfterShipSimulator.PATH,
                        afterShip,
                        ControlApi.PATH,
                        control));
        PushServices push = null;
        try {
            push = new PushServices(apns, fcm, http, apnsPort, startTls);
            smtp.start();
        } catch (IOException | RuntimeException e) {
            http.stop();
            if (push != null) {
                push.stop();
            }
            throw e;
        }

        return new TestSimulator(twilio, vonage, regional, smtp, sendGrid, track17, afterShip, http, push);
    }

    /** The base URL of the HTTP providers and of the control API. It has no trailing slash. */
    public URI url() {
        return http.url();
    }

    public int smtpPort() {
        return smtp.port();
    }

    public MessageSimulator twilio() {
        return twilio;
    }

    public MessageSimulator vonage() {
        return vonage;
    }

    /** From now on Vonage takes the tokens that this application signs. It outlives a reset. */
    public void addVonageApplication(UUID id, RSAPublicKey key) {
        vonage.login.addApplication(id, key);
    }

    /** A small SMS gateway, for accounts of {@code kind: http}. */
    public MessageSimulator regional() {
        return regional;
    }

    public MessageSimulator smtp() {
        return smtp;
    }

    public SendGridSimulator sendGrid() {
        return sendGrid;
    }

    public MessageSimulator apns() {
        return push.apns;
    }

    public MessageSimulator fcm() {
        return push.fcm;
    }

    /** Served at {@code /track/v2.4}. */
    public TrackingSimulator track17() {
        return track17;
    }

    /** Served at {@code /tracking/2026-01}. */
    public TrackingSimulator afterShip() {
        return afterShip;
    }

    /** The addresses, keys and account files of APNs and FCM. */
    public PushServices push() {
        return push;
    }

    /** Drops unanswered calls and unsent receipts rather than waiting for them. */
    @Override
    public void close() {
        http.stop();
        twilio.stop();
        vonage.stop();
        regional.stop();
        smtp.stop();
        sendGrid.stop();
        track17.stop();
        afterShip.stop();
        push.stop();
    }
}
