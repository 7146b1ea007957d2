package dev.barid.simulator.twilio;

import static dev.barid.simulator.twilio.TwilioSdk.sms;
import static org.assertj.core.api.Assertions.assertThat;

import com.twilio.security.RequestValidator;
import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.http.FormCodec;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwilioReceiptsTest extends SimulatorFixture {
    private CallbackServer hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = new CallbackServer();
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void twiliosValidatorAcceptsEachReceiptForTheUrlWithoutItsUserAndFragment() {
        String sid = send(TO, hub.url().replace("//", "//user:secret@") + "#rc=2");

        awaitStatuses("sent", "delivered");
        var validator = new RequestValidator(TestSimulator.TWILIO_AUTH_TOKEN);
        assertThat(hub.posts).allSatisfy(post -> {
            assertThat(validator.validate(
                            hub.url(), post.fields(), post.headers().getFirst("X-Twilio-Signature")))
                    .isTrue();
            assertThat(post.target()).hasToString("/receipts?attempt=a1");
            assertThat(post.fields())
                    .containsEntry("MessageSid", sid)
                    .containsEntry("To", TO)
                    .doesNotContainKey("ErrorCode");
        });
    }

    @ParameterizedTest
    @CsvSource({"IN_ORDER, sent delivered", "DOUBLED, sent sent delivered delivered", "REVERSED, delivered sent"})
    void receiptsComeInTheOrderAskedFor(ReceiptMode order, String statuses) {
        twilio.setFaults(Faults.NONE
                .withReceipts(order)
                .withLatency(Duration.ofMillis(1))
                .withReceiptDelay(Duration.ofMillis(1)));

        send(TO, hub.url());

        awaitStatuses(statuses.split(" ", -1));
    }

    @Test
    void receiptsCanOvertakeTheReply() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.BEFORE_REPLY).withReceiptDelay(Duration.ofMillis(50)));

        send(TO, hub.url());

        assertThat(hub.statuses()).containsExactly("sent", "delivered");
    }

    @Test
    void heldReceiptsWaitForTheirRelease() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        String held = send(TO, hub.url());
        String prompt = sendWithReceiptsBeforeTheReply(TO, hub.url());
        assertThat(sids()).containsExactly(prompt, prompt);

        twilio.releaseHeldReceipts();

        soon().untilAsserted(() -> assertThat(sids()).containsExactly(prompt, prompt, held, held));
    }

    @Test
    void noReceiptsAreSentOrKeptWhenNoneAreAskedFor() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        send(TO, hub.url());
        twilio.releaseHeldReceipts();

        String later = sendWithReceiptsBeforeTheReply(TO, hub.url());

        assertThat(sids()).containsExactly(later, later);
    }

    @Test
    void theSilentNumberIsNeverHeardOf() {
        sendWithReceiptsBeforeTheReply(twilio.recipientFor(ForcedOutcome.NO_RECEIPT), hub.url());

        assertThat(hub.posts).isEmpty();
    }

    @Test
    void onlyTheFailureReceiptCarriesTheErrorCode() {
        sendWithReceiptsBeforeTheReply("+15005530005", hub.url());

        assertThat(hub.statuses()).containsExactly("sent", "undelivered");
        assertThat(hub.posts).extracting(post -> post.fields().get("ErrorCode")).containsExactly(null, "30005");
    }

    @Test
    void aHangingCallStillGetsItsReceipts() {
        String to = twilio.recipientFor(ForcedOutcome.ACCEPT_THEN_HANG);

        var reply = start(
                rawCreate(FormCodec.encode(Map.of("To", to, "From", FROM, "Body", "hi", "StatusCallback", hub.url()))));

        awaitStatuses("sent", "delivered");
        assertThat(reply).isNotDone();
    }

    @Test
    void byDefaultAReceiptThatMeetsA5xxIsLost() {
        hub.answerFirstWith(500);

        sendWithReceiptsBeforeTheReply(TO, hub.url());

        assertThat(hub.statuses()).containsExactly("sent", "delivered");
    }

    @Test
    void theFragmentBuysThatManyRetriesUnderOneToken() {
        hub.answerFirstWith(500, 404, 500);

        sendWithReceiptsBeforeTheReply(TO, hub.url() + "#rc=2&rp=all");

        assertThat(hub.statuses()).containsExactly("sent", "sent", "sent", "delivered");
        var tokens = hub.posts.stream()
                .map(post -> post.headers().getFirst("I-Twilio-Idempotency-Token"))
                .toList();
        assertThat(tokens.subList(0, 3)).containsOnly(tokens.get(0)).doesNotContain(tokens.get(3));
    }

    @Test
    void anAnswerOf204IsNeverRetried() {
        hub.answerFirstWith(204);

        sendWithReceiptsBeforeTheReply(TO, hub.url() + "#rc=2&rp=all");

        assertThat(hub.statuses()).containsExactly("sent", "delivered");
    }

    private String send(String to, String callback) {
        return sdk.send(sms(to).setStatusCallback(URI.create(callback))).getSid();
    }

    /** On return every receipt of this message has come, so a test can also say which did not. */
    private String sendWithReceiptsBeforeTheReply(String to, String callback) {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.BEFORE_REPLY));
        return send(to, callback);
    }

    private List<String> sids() {
        return hub.posts.stream().map(post -> post.fields().get("MessageSid")).toList();
    }

    private void awaitStatuses(String... statuses) {
        soon().untilAsserted(() -> assertThat(hub.statuses()).containsExactly(statuses));
    }
}
