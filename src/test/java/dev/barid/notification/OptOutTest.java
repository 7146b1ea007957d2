package dev.barid.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.Call;
import dev.barid.simulator.Forced;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;

class OptOutTest extends HubTest {
    private static final String MARKETING_NUMBER = "+15005550007";

    @Test
    void aStopToTheMarketingNumberEndsThatBrandsMarketingAndNothingElse() {
        text("SM1", MARKETING_NUMBER, "Stop");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.as("other").sendCode("news", PHONE).await("DELIVERED");

        assertThat(twilio.calls()).extracting(Call::from).doesNotContain(MARKETING_NUMBER);
    }

    @Test
    void aStopToTheTransactionalNumberEndsAllButExemptTypes() {
        text("SM1", "+15005550006", "STOP");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("plain", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("auth.otp", PHONE).await("DELIVERED");
    }

    @Test
    void theLatestWordCountsAndACopyOfAnOldOneDoesNot() {
        text("SM1", MARKETING_NUMBER, "STOP");
        text("SM2", MARKETING_NUMBER, "START");
        shop.sendCode("news", PHONE).await("DELIVERED");

        text("SM3", MARKETING_NUMBER, "STOP");
        text("SM2", MARKETING_NUMBER, "START");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
    }

    @Test
    void theProvidersOwnBlockIsRememberedSoThatItIsNotAskedAgain() {
        String phone = twilio.recipientFor(Forced.OPTED_OUT);

        shop.sendCode("news", phone).await("SUPPRESSED opted_out");
        shop.sendCode("news", phone).await("SUPPRESSED opted_out");

        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aStopThatComesWhileTheDeliverySitsInItsLaneStopsIt() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("sms.bulk");
        Sent sent = shop.sendCode("news", PHONE).await("QUEUED");

        text("SM1", MARKETING_NUMBER, "STOP");
        routes.startRoute("sms.bulk");

        sent.await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).isEmpty();
    }
}
