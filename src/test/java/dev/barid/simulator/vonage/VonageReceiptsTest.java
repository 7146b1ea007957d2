package dev.barid.simulator.vonage;

import static dev.barid.simulator.vonage.VonageSdk.sms;
import static org.assertj.core.api.Assertions.assertThat;

import com.vonage.client.messages.Channel;
import com.vonage.client.messages.MessageStatus;
import com.vonage.client.messages.sms.SmsTextRequest;
import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VonageReceiptsTest extends SimulatorFixture {
    private CallbackServer hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = new CallbackServer();
        // When a send returns, all its receipts have come, so a test can also say which did not.
        vonage.setFaults(Faults.NONE.withReceipts(ReceiptMode.BEFORE_REPLY));
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void theSdkVerifiesAndReadsEachReceipt() {
        UUID id = send(sms(TO).clientRef("réf").text("x".repeat(161)));

        assertThat(statuses()).containsExactly("submitted", "delivered");
        assertThat(hub.posts).allMatch(VonageSdk::isSigned);
        assertThat(receipts()).allSatisfy(receipt -> {
            assertThat(receipt.getMessageUuid()).isEqualTo(id);
            assertThat(receipt.getClientRef()).isEqualTo("réf");
            assertThat(receipt.getChannel()).isEqualTo(Channel.SMS);
            assertThat(receipt.getFrom()).isEqualTo("Acme");
            assertThat(receipt.getTo()).isEqualTo("15555550123");
            assertThat(receipt.getTimestamp()).isEqualTo(START);
            assertThat(receipt.getSmsTotalCount()).isEqualTo(2);
            assertThat(receipt.getError()).isNull();
            assertThat(receipt.getAdditionalProperties()).isNullOrEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource({
        "+15005550103, rejected, 1240",
        "+15005550111, submitted undeliverable, 1210",
        "+15005561000, rejected, 1000",
        "+15005561180, submitted undeliverable, 1180"
    })
    void onlyTheLastReceiptOfAFailureCarriesItsCode(String to, String statuses, String code) {
        send(sms(to));

        assertThat(statuses()).containsExactly(statuses.split(" ", -1));
        assertThat(receipts())
                .filteredOn(receipt -> receipt.getError() != null)
                .singleElement()
                .satisfies(receipt -> {
                    assertThat(statuses).endsWith(receipt.getStatus().toString());
                    assertThat(receipt.getError().getTitle()).isEqualTo(code);
                });
    }

    @Test
    void theSilentNumberIsNeverHeardOf() {
        send(sms(vonage.recipientFor(ForcedOutcome.NO_RECEIPT)));

        assertThat(hub.posts).isEmpty();
    }

    @Test
    void anyAnswerBut200IsRetried() {
        hub.answerFirstWith(503, 401, 204);

        send(sms(TO));

        assertThat(statuses()).containsExactly("submitted", "submitted", "submitted", "submitted", "delivered");
    }

    @Test
    void receiptsFollowTheFaults() {
        vonage.setFaults(Faults.NONE.withReceipts(ReceiptMode.REVERSED));

        send(sms(TO));

        soon().untilAsserted(() -> assertThat(statuses()).containsExactly("delivered", "submitted"));
    }

    @Test
    void aUrlThatIsNotSpelledAsLoopbackIsAcceptedAndNeverCalled() {
        new VonageSdk(simulator).send(sms(TO).webhookUrl(hub.urlInDisguise()));

        assertThat(hub.posts).isEmpty();
    }

    private UUID send(SmsTextRequest.Builder sms) {
        return new VonageSdk(simulator).send(sms.webhookUrl(hub.url()));
    }

    private List<MessageStatus> receipts() {
        return hub.posts.stream()
                .map(post -> MessageStatus.fromJson(post.body()))
                .toList();
    }

    private List<String> statuses() {
        return receipts().stream()
                .map(receipt -> receipt.getStatus().toString())
                .toList();
    }
}
