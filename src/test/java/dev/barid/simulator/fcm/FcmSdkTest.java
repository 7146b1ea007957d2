package dev.barid.simulator.fcm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.api.client.http.apache.v2.ApacheHttpTransport;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.firebase.FirebaseApp;
import com.google.firebase.FirebaseOptions;
import com.google.firebase.messaging.AndroidConfig;
import com.google.firebase.messaging.FirebaseMessaging;
import com.google.firebase.messaging.FirebaseMessagingException;
import com.google.firebase.messaging.Message;
import com.google.firebase.messaging.MessagingErrorCode;
import com.google.firebase.messaging.Notification;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.message.MessageCall;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.http.HttpHost;
import org.apache.http.conn.routing.HttpRoute;
import org.apache.http.impl.client.HttpClients;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulator as Google's own libraries see it. */
@SuppressWarnings("deprecation") // The SDK would rather have installation ids than the tokens that apps register.
class FcmSdkTest {
    private static TestSimulator simulator;
    private static FirebaseApp app;

    @BeforeAll
    static void start() throws IOException {
        simulator = TestSimulator.start(0, 0);
        // The SDK's host is fixed. This sends every request to the simulator, whatever its URL.
        var route = new HttpRoute(HttpHost.create(simulator.url().toString()));
        var transport = new ApacheHttpTransport(HttpClients.custom()
                .setRoutePlanner((host, request, context) -> route)
                .disableAutomaticRetries()
                .build());
        var key = new ByteArrayInputStream(simulator.push().fcmServiceAccount().getBytes(UTF_8));
        app = FirebaseApp.initializeApp(
                FirebaseOptions.builder()
                        .setCredentials(ServiceAccountCredentials.fromStream(key, () -> transport))
                        .setHttpTransport(transport)
                        .build(),
                "simulator");
    }

    @AfterAll
    static void stop() {
        app.delete();
        simulator.close();
    }

    @BeforeEach
    void reset() {
        simulator.fcm().reset();
    }

    @Test
    void theSdkLogsInAndSends() throws FirebaseMessagingException {
        String name = FirebaseMessaging.getInstance(app)
                .send(to("device")
                        .setNotification(Notification.builder()
                                .setTitle("Acme")
                                .setBody("hi 😀")
                                .build())
                        .setAndroidConfig(AndroidConfig.builder()
                                .setTtl(90_500)
                                .setPriority(AndroidConfig.Priority.HIGH)
                                .build())
                        .putData("delivery_id", "d1")
                        .build());

        assertThat(simulator.fcm().calls()).singleElement().satisfies(call -> {
            assertThat(List.of(call.to(), call.subject(), call.text(), call.messageId()))
                    .containsExactly("device", "Acme", "hi 😀", name);
            assertThat(call.fields()).containsEntry("data.delivery_id", "d1");
        });
    }

    @Test
    void aDryRunIsAnsweredAndNotAccepted() throws FirebaseMessagingException {
        assertThat(FirebaseMessaging.getInstance(app).send(to("device").build(), true))
                .startsWith("projects/simulator/messages/");
        assertThat(simulator.fcm().calls()).extracting(MessageCall::accepted).containsExactly(false);
    }

    // The SDK repeats a 503 for seconds on end, so that one is left out.
    @ParameterizedTest
    @CsvSource({
        "unregistered, UNREGISTERED",
        "bad-token, INVALID_ARGUMENT",
        "bad-token-field, INVALID_ARGUMENT",
        "sender-id-mismatch, SENDER_ID_MISMATCH",
        "third-party-auth, THIRD_PARTY_AUTH_ERROR",
        "apns-auth, THIRD_PARTY_AUTH_ERROR",
        "project-quota, QUOTA_EXCEEDED",
        "internal, INTERNAL",
        "not-found,",
        "permission-denied,"
    })
    void theSdkReadsEachErrorAsMeant(String error, MessagingErrorCode code) {
        assertThat(refusalOf(to("fail-" + error)).getMessagingErrorCode()).isEqualTo(code);
    }

    @Test
    void aReservedKeyALongLifeAndALargePayloadAreRefused() {
        assertThat(Stream.of(
                                to("device").putData("from", "me"),
                                to("device")
                                        .setAndroidConfig(AndroidConfig.builder()
                                                .setTtl(Duration.ofDays(29).toMillis())
                                                .build()),
                                to("device").putData("k", "x".repeat(4_096)))
                        .map(message -> refusalOf(message).getHttpResponse().getStatusCode()))
                .containsExactly(400, 400, 400);
    }

    private static Message.Builder to(String token) {
        return Message.builder().setToken(token);
    }

    private static FirebaseMessagingException refusalOf(Message.Builder message) {
        return catchThrowableOfType(
                FirebaseMessagingException.class,
                () -> FirebaseMessaging.getInstance(app).send(message.build()));
    }
}
