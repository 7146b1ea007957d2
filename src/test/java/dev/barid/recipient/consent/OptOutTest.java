package dev.barid.recipient.consent;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.retention.erasure.ErasureProcessor;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class OptOutTest extends HubTest {
    private static final String MARKETING_NUMBER = "+15005550007";

    @Test
    void aStopToTheMarketingNumberEndsThatBrandsMarketingAndNothingElse() {
        text("SM1", MARKETING_NUMBER, "Stop");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.as("other").sendCode("news", PHONE).await("DELIVERED");

        assertThat(twilio.calls()).extracting(MessageCall::from).doesNotContain(MARKETING_NUMBER);
    }

    @Test
    void aStopToTheTransactionalNumberEndsAllButExemptTypes() {
        text("SM1", "+15005550006", "STOP");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("plain", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("auth.otp", PHONE).await("DELIVERED");
    }

    @Test
    void theLatestKeywordCountsAndACopyOfAnOldOneDoesNot() {
        text("SM1", MARKETING_NUMBER, "STOP");
        text("SM2", MARKETING_NUMBER, "START");
        shop.sendCode("news", PHONE).await("DELIVERED");

        text("SM3", MARKETING_NUMBER, "STOP");
        text("SM2", MARKETING_NUMBER, "START");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
    }

    @Test
    void theProvidersOwnBlockIsRememberedSoThatItIsNotAskedAgain() {
        String phone = twilio.recipientFor(ForcedOutcome.OPTED_OUT);

        shop.sendCode("news", phone).await("SUPPRESSED opted_out");
        shop.sendCode("news", phone).await("SUPPRESSED opted_out");

        assertThat(twilio.calls()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {", 'channel': 'sms'", ""})
    void aLaterOptInLiftsABlockThatTheProviderOnlyReported(String scope) {
        String phone = twilio.recipientFor(ForcedOutcome.OPTED_OUT);
        String yes = "{'granted': true, 'phone': '" + phone + "', 'given_at': '%s'" + scope + "}";
        shop.sendCode("news", phone).await("SUPPRESSED opted_out");

        shop.given("POST", "/v1/consents", yes.formatted(hub.clock.instant().minusSeconds(60)));
        shop.sendCode("news", phone).await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).hasSize(1);

        hub.clock.advance(Duration.ofSeconds(1));
        shop.given("POST", "/v1/consents", yes.formatted(hub.clock.instant()));
        shop.sendCode("news", phone).await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).hasSize(2);
    }

    @Test
    void anOptOutInAReceiptIsRecordedAfterAnErasure() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = shop.sendCode("news", PHONE).await("PROVIDER_ACCEPTED");
        String erasure = shop.post("/v1/erasures", "{'phone': '" + PHONE + "'}").at("/erasure_id");
        eventually(() -> {
            hub.bean(ErasureProcessor.class).advance();
            assertThat(shop.get("/v1/erasures/" + erasure).at("/state")).isEqualTo("DONE");
        });
        hub.clock.advance(Duration.ofSeconds(1));

        MessageCall call = twilio.calls().get(0);
        TwilioCallbacks.post(
                TwilioCallbacks.urlOf(call),
                Map.of("MessageSid", call.messageId(), "MessageStatus", "undelivered", "ErrorCode", "21610"));
        sent.await("SUPPRESSED opted_out");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aStopThatComesWhileTheDeliverySitsInItsLaneStopsIt() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("sms.bulk");
        Sent sent = shop.sendCode("news", PHONE).await("PLANNED");

        text("SM1", MARKETING_NUMBER, "STOP");
        routes.startRoute("sms.bulk");

        sent.await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).isEmpty();
    }
}
