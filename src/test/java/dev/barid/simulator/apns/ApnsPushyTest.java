package dev.barid.simulator.apns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.eatthepath.pushy.apns.ApnsClient;
import com.eatthepath.pushy.apns.ApnsClientBuilder;
import com.eatthepath.pushy.apns.DeliveryPriority;
import com.eatthepath.pushy.apns.PushNotificationResponse;
import com.eatthepath.pushy.apns.PushType;
import com.eatthepath.pushy.apns.auth.ApnsSigningKey;
import com.eatthepath.pushy.apns.util.SimpleApnsPushNotification;
import dev.barid.simulator.PushServices;
import dev.barid.simulator.ServerIdentity;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.ForcedOutcome;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The simulator as Pushy sees it, with an HTTP/2 stack and tokens that are not Barid's. */
class ApnsPushyTest {
    private static final String TOKEN = "ab".repeat(32);
    private static final String PAYLOAD =
            "{\"aps\":{\"alert\":{\"title\":\"Acme\",\"body\":\"hi 😀\"}},\"delivery_id\":\"d1\"}";

    private static TestSimulator simulator;
    private static ApnsClient pushy;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        var identity = ServerIdentity.forName(folder, "ip:127.0.0.1");
        simulator = TestSimulator.start(0, 0, Clock.systemUTC(), identity.context());
        pushy = new ApnsClientBuilder()
                .setApnsServer("127.0.0.1", simulator.push().apnsUrl().getPort())
                .setTrustedServerCertificateChain(identity.certificate())
                .setSigningKey(ApnsSigningKey.loadFromInputStream(
                        new ByteArrayInputStream(
                                simulator.push().apnsPrivateKey().getBytes(UTF_8)),
                        PushServices.APNS_TEAM_ID,
                        PushServices.APNS_KEY_ID))
                .build();
    }

    @AfterAll
    static void stop() {
        pushy.close().cancel(false);
        simulator.close();
    }

    @BeforeEach
    void reset() {
        simulator.apns().reset();
    }

    @Test
    void aPushIsAcceptedAndARepeatedIdIsDeliveredTwice() throws Exception {
        UUID id = UUID.randomUUID();
        var push = new SimpleApnsPushNotification(
                TOKEN,
                "com.example",
                PAYLOAD,
                Instant.now().plusSeconds(60),
                DeliveryPriority.IMMEDIATE,
                PushType.ALERT,
                "d1",
                id);

        for (int time = 0; time < 2; time++) {
            var response = send(push);
            assertThat(response.isAccepted()).isTrue();
            assertThat(response.getApnsId()).isEqualTo(id);
        }

        assertThat(simulator.apns().calls()).hasSize(2).allSatisfy(call -> {
            assertThat(List.of(call.from(), call.to(), call.subject(), call.text()))
                    .containsExactly("com.example", TOKEN, "Acme", "hi 😀");
            assertThat(call.fields()).containsEntry("delivery_id", "d1").doesNotContainKey("authorization");
        });
    }

    @Test
    void aDeadTokenComesWithItsTimeInMilliseconds() throws Exception {
        var response = send(new SimpleApnsPushNotification(
                simulator.apns().recipientFor(ForcedOutcome.INVALID_RECIPIENT), "com.example", PAYLOAD));

        assertThat(response.getRejectionReason()).contains("Unregistered");
        assertThat(response.getTokenInvalidationTimestamp())
                .contains(Instant.ofEpochMilli(
                        simulator.apns().calls().get(0).at().toEpochMilli()));
    }

    @Test
    void mistakesGetApplesReasons() throws Exception {
        String largest = "{\"k\":\"" + "x".repeat(4_088) + "\"}";

        assertThat(send(new SimpleApnsPushNotification(TOKEN, "com.example", largest))
                        .isAccepted())
                .isTrue();
        assertThat(send(new SimpleApnsPushNotification(TOKEN, "com.example", largest + " "))
                        .getRejectionReason())
                .contains("PayloadTooLarge");
        assertThat(send(new SimpleApnsPushNotification("xyz", "com.example", PAYLOAD))
                        .getRejectionReason())
                .contains("BadDeviceToken");
        assertThat(send(new SimpleApnsPushNotification(TOKEN, "my app", PAYLOAD))
                        .getRejectionReason())
                .contains("BadTopic");
        assertThat(send(new SimpleApnsPushNotification(
                                TOKEN, "com.example", PAYLOAD, null, DeliveryPriority.IMMEDIATE, "c".repeat(65)))
                        .getRejectionReason())
                .contains("BadCollapseId");
    }

    private static PushNotificationResponse<?> send(SimpleApnsPushNotification push) throws Exception {
        return pushy.sendNotification(push).get(60, TimeUnit.SECONDS);
    }
}
