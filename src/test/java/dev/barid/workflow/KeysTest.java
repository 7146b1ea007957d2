package dev.barid.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.Crowd;
import dev.barid.testing.Sent;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KeysTest extends WorkflowTestBase {
    private static final String REMINDER = "[{wait: 1h}, {send: [inbox]}]";

    @Test
    void aRequestReplacesTheOneWithItsKeyAndItsRepeatGetsTheSameAnswer() {
        define(REMINDER);
        Sent first = like("sam", "Ana", "bike", "'key': 'cart:77'");
        advance(30);
        String request =
                "{'notification_type': 'flow', 'key': 'cart:77', 'request_id': 'second', 'recipients': ['sam']}";

        Api.Answer second = shop.post("/v1/notifications", request);

        assertThat(second.at("/replaced")).isEqualTo(first.id());
        assertThat(shop.post("/v1/notifications", request).text()).isEqualTo(second.text());
        assertThat(first.state()).isEqualTo("CANCELLED");
        advance(59);
        assertThat(inboxOf("sam")).isEmpty();
        advance(1);
        assertThat(inboxOf("sam")).containsExactly("Kim liked bike");
        assertThat(shop.get("/v1/notifications?key=cart:77").json().findValuesAsString("state"))
                .containsExactly("CANCELLED", "DONE");
        assertThat(shop.get("/v1/notifications?request_id=second").at("/data/0/key"))
                .isEqualTo("cart:77");
    }

    @Test
    void aCancelSaysWhetherItStoppedAnythingAndLeavesTheKeyFree() {
        define(REMINDER);
        Sent cancelled = like("sam", "Ana", "bike", "'key': 'cart:77'");

        assertThat(List.of(cancel("cart:78"), cancel("cart:77"), cancel("cart:77")))
                .containsExactly(0, 1, 0);
        assertThat(cancelled.run().path("state").asString()).isEqualTo("CANCELLED");

        Sent sent = like("sam", "Bo", "bike", "'key': 'cart:77'");
        advance(60);
        assertThat(cancel("cart:77")).isZero();
        assertThat(sent.state()).isEqualTo("DONE");
        assertThat(inboxOf("sam")).containsExactly("Bo liked bike");
    }

    @Test
    void aKeyBelongsToItsTenantAndItsType() {
        define(REMINDER);
        like("sam", "Ana", "bike", "'key': 'k'");
        shop.send(
                "{'notification_type': 'note', 'key': 'k', 'template_params': {'text': 'Hi'}, 'recipients': ['kim']}");

        Api.Answer ofOther =
                hub.as("other").post("/v1/notifications/cancel", "{'notification_type': 'flow', 'key': 'k'}");
        advance(60);

        assertThat(ofOther.at("/cancelled")).isEqualTo("0");
        assertThat(hub.as("other").get("/v1/notifications?key=k").json().path("data"))
                .isEmpty();
        assertThat(inboxOf("sam")).hasSize(1);
    }

    @Test
    void ofRequestsThatComeAtOnceWithOneKeyExactlyOneIsSent() {
        define(REMINDER);
        try (var crowd = new Crowd(6)) {
            crowd.run(() -> like("sam", "Ana", "bike", "'key': 'cart:77'"));
        }

        advance(60);

        assertThat(inboxOf("sam")).hasSize(1);
    }

    @Test
    void aTypeWithNoStepsIsReplacedAndCancelledToo() {
        define("[{send: [inbox]}]");
        String later = "'schedule_at': '" + inMinutes(10) + "'";
        Sent replaced = like("sam", "Ana", "bike", "'key': 'a'", later);
        like("sam", "Bo", "bike", "'key': 'a'", later);
        Sent cancelled = like("sam", "Cy", "bike", "'key': 'b'", later);

        assertThat(cancel("b")).isOne();

        replaced.await("SUPPRESSED cancelled");
        cancelled.await("SUPPRESSED cancelled");
        advance(10);
        assertThat(inboxOf("sam")).containsExactly("Bo liked bike");
    }

    @Test
    void aMessageThatWaitsForItsAccountIsCancelled() {
        define("[{send: [sms]}]");
        hub.admin().given("POST", "/admin/v1/providers/twilio/pause", "");
        Sent sent = send("'key': 'k', 'recipients': [{'phone': '" + PHONE + "'}]");

        assertThat(cancel("k")).isOne();

        assertThat(sent.states()).containsExactly("SUPPRESSED cancelled");
    }

    @Test
    void aCancelDuringALargeFanOutMissesNobody() {
        define(REMINDER);
        Sent sent = send("'key': 'big', 'spread': '10m', 'audience_id': '" + audienceOf(5_000) + "'");
        advance(5);
        long started = hub.count("run");

        assertThat(cancel("big")).isOne();
        advance(120);

        assertThat(started).isBetween(2_001L, 4_999L);
        assertThat(hub.count("run WHERE state = 'CANCELLED'"))
                .isEqualTo(started)
                .isEqualTo(hub.count("run"));
        assertThat(sent.counts()).isEmpty();
    }

    @Test
    void aCancelNeedsTheScopeThatSendsAndATypeThatExists() {
        String body = "{'notification_type': '%s', 'key': 'k'}";

        assertThat(hub.as("reader")
                        .post("/v1/notifications/cancel", body.formatted("plain"))
                        .status())
                .isEqualTo(403);
        assertThat(shop.post("/v1/notifications/cancel", body.formatted("plian"))
                        .errors())
                .containsExactly("notification_type: is not in the catalog");
        assertThat(shop.post("/v1/notifications", "{'notification_type': 'note', 'key': '" + "k".repeat(201) + "'}")
                        .errors())
                .contains("key: must be one line of at most 200 characters");
    }
}
