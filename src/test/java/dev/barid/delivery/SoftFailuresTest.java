package dev.barid.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SoftFailuresTest extends HubTest {
    private static final String UNKNOWN_HANDSET = "30005";
    private static final String HANDSET_OFF = "30003";

    @BeforeEach
    void holdReceipts() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
    }

    private MessageCall lastCall() {
        return twilio.calls().get(twilio.calls().size() - 1);
    }

    private void fail(String type, String code, int times) {
        for (int time = 0; time < times; time++) {
            hub.clock.advance(Duration.ofSeconds(1));
            Sent sent = shop.sendCode(type, PHONE).await("PROVIDER_ACCEPTED");
            TwilioCallbacks.post(
                    TwilioCallbacks.urlOf(lastCall()),
                    Map.of("MessageSid", lastCall().messageId(), "MessageStatus", "undelivered", "ErrorCode", code));
            sent.await("FAILED_PERMANENT unreachable");
        }
    }

    @Test
    void threeInARowEndInADeadAddressForAllButExemptTypes() {
        fail("news", UNKNOWN_HANDSET, 3);

        shop.sendCode("news", PHONE).await("SUPPRESSED endpoint_inactive");
        assertThat(shop.get("/v1/consents?phone=07400123456").at("/data/0/answer"))
                .isEqualTo("unreachable");
        shop.sendCode("auth.otp", PHONE).await("PROVIDER_ACCEPTED");
        hub.as("other").sendCode("news", PHONE).await("PROVIDER_ACCEPTED");

        text("SM1", "+15005550007", "START");
        shop.sendCode("news", PHONE).await("PROVIDER_ACCEPTED");
    }

    @Test
    void aDeliveryInBetweenEndsTheRun() {
        fail("news", UNKNOWN_HANDSET, 2);
        hub.clock.advance(Duration.ofSeconds(1));
        Sent arrived = shop.sendCode("news", PHONE).await("PROVIDER_ACCEPTED");
        TwilioCallbacks.report(lastCall(), "delivered");
        arrived.await("DELIVERED");
        fail("news", UNKNOWN_HANDSET, 2);

        shop.sendCode("news", PHONE).await("PROVIDER_ACCEPTED");
    }

    @Test
    void neitherAHandsetThatIsOffNorRepeatedLoginCodesCount() {
        fail("news", HANDSET_OFF, 3);
        fail("auth.otp", UNKNOWN_HANDSET, 3);

        shop.sendCode("news", PHONE).await("PROVIDER_ACCEPTED");
    }
}
