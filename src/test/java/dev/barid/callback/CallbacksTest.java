package dev.barid.callback;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Receiver;
import dev.barid.testing.Sent;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class CallbacksTest extends HubTest {
    private static final String NEW_SECRET = "whsec_ICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj8=";
    private static final String OLD_SECRET = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

    private final Api told = hub.as("told");
    private final Receiver receiver = hub.receiver;

    /** By version, as a receiver would order them. */
    private List<String> events() {
        hub.settle();
        return receiver.posts().stream()
                .map(Receiver.Post::json)
                .map(event -> (event.at("/data/version") + " "
                                + event.path("type").asString() + " "
                                + event.at("/data/status_reason").asString(""))
                        .strip())
                .sorted()
                .toList();
    }

    private void causeOneEvent() {
        told.sendCode("plain", "'nobody'").await("SUPPRESSED no_address");
        hub.settle();
    }

    @Test
    void eachChangeIsPostedOnceWithItsVersionSignedUnderBothSecretsAndWithNoSecretInIt() throws Exception {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = told.send(
                        "{'request_id': 'r1', 'notification_type': 'plain', 'template_params': {'code': 'QZ1'}, 'recipients': [{'user_id': 'Zoë', 'phone': '"
                                + PHONE + "'}]}")
                .await("PROVIDER_ACCEPTED");
        for (String status : List.of("sent", "delivered", "delivered", "sent")) {
            TwilioCallbacks.report(twilio.calls().get(0), status);
        }

        assertThat(events()).containsExactly("1 delivery.provider_accepted", "2 delivery.delivered");
        assertThat(sent.delivery().path("version").asInt()).isEqualTo(2);
        assertThat(receiver.posts())
                .extracting(post -> post.header("webhook-id"))
                .doesNotHaveDuplicates();
        for (Receiver.Post post : receiver.posts()) {
            long time = Long.parseLong(post.header("webhook-timestamp"));
            assertThat(time).isEqualTo(hub.clock.instant().getEpochSecond());
            assertThat(post.header("webhook-signature"))
                    .isEqualTo(new Webhook(NEW_SECRET).sign(post.header("webhook-id"), time, post.body()) + " "
                            + new Webhook(OLD_SECRET).sign(post.header("webhook-id"), time, post.body()));
            assertThat(post.target()).hasToString("/told/?a=b%20c");
            assertThat(post.body())
                    .contains("\"request_id\":\"r1\"", "Zoë", sent.id())
                    .doesNotContain("QZ1", PHONE.substring(1));
        }
        assertThat(hub.countCallbacks("true")).isZero();
    }

    @Test
    void aRetryPostsNothingButADeadLetterAndItsReplayDoAndATenantWithoutAUrlGetsNothing() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        twilio.setFaults(Faults.NONE.withServerError(503));
        told.sendCode("once", PHONE).await("DEAD_LETTER provider_unavailable");
        twilio.setFaults(Faults.NONE.withThrottledShare(1));

        hub.admin().post("/admin/v1/dead-letters/replay", "{'filter': {}}");

        assertThat(events()).containsExactly("1 delivery.dead_letter provider_unavailable", "2 delivery.planned");
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 400, 404, 429, 500, 502, 504})
    void anyOtherAnswerIsRetriedUnderTheSameIdAndNotBeforeItsRetryAfter(int status) {
        receiver.answerWith(status, 60);
        causeOneEvent();
        receiver.answerWith(200, 0);

        hub.advance(Duration.ofSeconds(59));
        assertThat(receiver.posts()).hasSize(1);
        hub.advance(Duration.ofSeconds(7));

        assertThat(receiver.posts())
                .hasSize(2)
                .extracting(post -> post.target() + post.header("webhook-id") + post.body())
                .containsOnly(receiver.posts().get(0).target()
                        + receiver.posts().get(0).header("webhook-id")
                        + receiver.posts().get(0).body());
        assertThat(receiver.posts())
                .extracting(post -> post.header("webhook-timestamp"))
                .doesNotHaveDuplicates();
    }

    @Test
    void aReceiverThatIsGoneIsPausedAndOnlyProbed() {
        receiver.answerWith(410, 0);
        causeOneEvent();
        causeOneEvent();

        assertThat(receiver.posts()).hasSize(1);
        eventually(() -> assertThat(hub.alerts()).contains("account_paused callback.told"));
    }

    @Test
    void afterADayItIsADeadLetterWhichCanBeReplayed() {
        receiver.answerWith(500, 0);
        causeOneEvent();
        hub.advance(Duration.ofHours(23));
        assertThat(hub.admin().get("/admin/v1/dead-letters").json().path("data"))
                .isEmpty();

        hub.advance(Duration.ofHours(1));
        eventually(() -> assertThat(hub.admin()
                        .get("/admin/v1/dead-letters?lane=callback.normal&account=callback.told")
                        .at("/data/0/reason"))
                .isEqualTo("http_500"));
        receiver.answerWith(200, 0);

        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'filter': {'tenant': 'shop'}}")
                        .at("/replayed"))
                .isEqualTo("0");
        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'filter': {'tenant': 'told'}}")
                        .at("/replayed"))
                .isEqualTo("1");
        eventually(() -> assertThat(hub.countCallbacks("true")).isZero());
        assertThat(receiver.posts())
                .extracting(post -> post.header("webhook-id"))
                .hasSizeGreaterThan(2)
                .containsOnly(receiver.posts().get(0).header("webhook-id"));
    }

    @Test
    void aCallbackWhoseNodeWentSilentIsSentAgain() {
        hub.admin().post("/admin/v1/providers/callback.told/pause", "");
        causeOneEvent();
        hub.claimAndGoSilent("callback.normal", "callback.told");

        hub.admin().post("/admin/v1/providers/callback.told/resume", "");

        assertThat(events()).containsExactly("1 delivery.suppressed no_address");
    }

    @Test
    void aReceiverThatHangsKeepsToItsOwnSlotsAndDelaysNobody() {
        try {
            hub.as("deaf").sendCode("plain", phones(0, 500));
            eventually(() -> assertThat(receiver.unanswered()).isPositive());

            told.sendCode("plain", PHONE).await("DELIVERED");

            eventually(() ->
                    assertThat(receiver.posts()).anyMatch(post -> post.body().contains("delivery.delivered")));
            assertThat(receiver.unanswered()).isBetween(1, 4);
        } finally {
            hub.admin().post("/admin/v1/providers/callback.deaf/pause", "");
            eventually(() -> {
                receiver.hangUp();
                assertThat(hub.countCallbacks("lease IS NOT NULL")).isZero();
            });
        }
    }

    @Test
    void eventsThatAReceiverRefusesDoNotKeepItsOthersFromIt() {
        receiver.answerWith(400, 600);
        told.sendCode(
                "plain",
                IntStream.range(0, 40).mapToObj("'nobody%d'"::formatted).toArray(String[]::new));
        hub.settle();

        assertThat(receiver.posts()).hasSize(40);
    }
}
