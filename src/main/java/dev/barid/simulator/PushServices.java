package dev.barid.simulator;

import dev.barid.simulator.apns.ApnsForcedTokens;
import dev.barid.simulator.apns.ApnsSimulator;
import dev.barid.simulator.apns.Http2Listener;
import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.SeededKeys;
import dev.barid.simulator.fcm.FcmSimulator;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;

/** APNs and FCM, and what an account's file needs to reach them. */
public final class PushServices {
    public static final String APNS_TEAM_ID = "TEAMID1234";
    public static final String APNS_KEY_ID = "KEYID12345";
    public static final String APNS_TOPIC = "test.simulator.app";
    public static final String FCM_PROJECT_ID = "simulator";

    final ApnsSimulator apns;
    final FcmSimulator fcm;
    private final Http2Listener apnsListener;
    private final HttpListener http;

    /** FCM shares the HTTP port. APNs needs one of its own, as it speaks only HTTP/2. */
    PushServices(ApnsSimulator apns, FcmSimulator fcm, HttpListener http, int apnsPort, @Nullable SSLContext tls)
            throws IOException {
        this.apns = apns;
        this.fcm = fcm;
        this.http = http;
        this.apnsListener = new Http2Listener(apnsPort, tls, apns);
        http.add(FcmSimulator.PROJECTS_PATH, fcm::send);
        http.add(FcmSimulator.TOKEN_PATH, fcm::grantToken);
        http.add(
                ControlApi.PATH + "apns/account",
                exchange -> yaml(apnsAccountFile()).writeTo(exchange));
        http.add(
                ControlApi.PATH + "fcm/account",
                exchange -> yaml(fcmAccountFile()).writeTo(exchange));
    }

    /** It is {@code http}, and so needs no trust, unless the simulator was started with a TLS context. */
    public URI apnsUrl() {
        return apnsListener.url();
    }

    /** The text of a {@code .p8} file. */
    public String apnsPrivateKey() {
        return SeededKeys.privatePem(SeededKeys.apple());
    }

    /** The text of a service account's key file, on one line. */
    public String fcmServiceAccount() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("type", "service_account")
                .put("project_id", FCM_PROJECT_ID)
                .put("private_key_id", FcmSimulator.KEY_ID)
                .put("private_key", SeededKeys.privatePem(SeededKeys.google()))
                .put("client_email", FcmSimulator.EMAIL)
                .put("client_id", "1")
                .put("token_uri", http.url() + FcmSimulator.TOKEN_PATH)
                .toString();
    }

    /** A whole file for {@code providers/}. */
    public String apnsAccountFile() {
        return """
                kind: apns
                base_url: %s
                team_id: %s
                key_id: %s
                topic: %s
                private_key: |
                %s""".formatted(
                        apnsUrl(),
                        APNS_TEAM_ID,
                        APNS_KEY_ID,
                        APNS_TOPIC,
                        apnsPrivateKey().indent(2));
    }

    /** A whole file for {@code providers/}. */
    public String fcmAccountFile() {
        return """
                kind: fcm
                base_url: %s
                service_account: '%s'
                """.formatted(http.url(), fcmServiceAccount());
    }

    /** A device token that APNs refuses for one of Apple's reasons. {@code 00} and more digits may be added to it. */
    public static String apnsTokenRefusedFor(String reason) {
        return ApnsForcedTokens.refusedFor(reason);
    }

    /** FCM answers 401 to the access tokens given out so far, and gives out new ones. */
    public void revokeFcmAccessTokens() {
        fcm.login.revokeAll();
    }

    private static SimulatedReply yaml(String text) {
        return new SimulatedReply(200, Map.of("Content-Type", "application/yaml"), text);
    }

    void stop() {
        apnsListener.stop();
        apns.stop();
        fcm.stop();
    }
}
