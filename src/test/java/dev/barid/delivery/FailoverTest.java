package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tenant duo has Twilio first and Vonage second. */
@Tag("slow")
class FailoverTest extends HubTest {
    private final Api duo = hub.as("duo");
    private final MessageSimulator vonage = hub.simulator.vonage();

    static Stream<Faults> notSent() {
        return Stream.of(
                Faults.NONE.withServerError(503),
                Faults.NONE.withThrottledShare(1).withRetryAfter("600"),
                Faults.NONE.withRefusedLogin(true));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("notSent")
    void whatWasNotSentGoesToTheNextAccountAtOnceUnderItsOwnSender(Faults faults) {
        twilio.setFaults(faults);

        Sent sent = duo.sendCode("plain", PHONE).await("DELIVERED");

        sent.awaitAttempts(2);
        assertThat(sent.delivery().path("attempts").findValuesAsString("provider"))
                .containsExactly("twilio", "vonage");
        assertThat(vonage.calls())
                .extracting(MessageCall::from)
                .singleElement()
                .asString()
                .endsWith("15005550008");
    }

    @ParameterizedTest
    @CsvSource({
        "GATEWAY_TIMEOUT, UNKNOWN no_answer",
        "SERVER_ERROR, UNKNOWN provider_error",
        "OPTED_OUT, SUPPRESSED opted_out",
        "INVALID_RECIPIENT, FAILED_PERMANENT invalid_address"
    })
    void whatMayHaveArrivedOrWasRefusedDoesNot(ForcedOutcome outcome, String state) {
        Sent sent = duo.sendCode("plain", twilio.recipientFor(outcome));

        IntStream.range(0, 3).forEach(any -> hub.advance(Duration.ofMinutes(1)));

        assertThat(sent.states()).containsExactly(state);
        assertThat(vonage.calls()).isEmpty();
    }

    @Test
    void anUnknownDoesWhereTheTypeAcceptsTheRisk() {
        twilio.setFaults(Faults.NONE.withServerError(504));

        Sent sent = duo.sendCode("risky", PHONE).await("PLANNED no_answer");
        hub.advance(Duration.ofSeconds(5));

        sent.await("DELIVERED");

        assertThat(vonage.calls()).hasSize(1);
    }

    @Test
    void waitingWorkFailsOverOnlyWhereItsTypeAndItsTenantAllowAndComesBackAfterwards() {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        Sent loyal = duo.sendCode("loyal", "+447400000001");
        Sent anotherBrands = shop.sendCode("plain", "+447400000002");
        duo.sendCode("plain", "+447400000003").await("DELIVERED");

        hub.admin().post("/admin/v1/providers/twilio/resume", "");
        duo.sendCode("plain", "+447400000004").await("DELIVERED");
        List.of(loyal, anotherBrands).forEach(sent -> sent.await("DELIVERED"));

        assertThat(vonage.calls()).extracting(MessageCall::to).containsExactly("+447400000003");
    }

    @Test
    void workThatBothAccountsRefusedStartsAgainAtTheFirst() {
        Stream.of(twilio, vonage).forEach(provider -> provider.setFaults(Faults.NONE.withServerError(503)));
        Sent sent = duo.sendCode("plain", PHONE);
        sent.awaitAttempts(2);

        twilio.setFaults(Faults.NONE);
        hub.advance(Duration.ofSeconds(2));

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("attempts").findValuesAsString("provider"))
                .containsExactly("twilio", "vonage", "twilio");
    }

    @Test
    void aStopToOneProviderEndsMarketingOnTheOtherToo() {
        assertThat(vonage.receiveText(hub.url().resolve("/webhooks/vonage"), PHONE, "+15005550008", "STOP"))
                .isEqualTo(200);

        duo.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("news", PHONE).await("DELIVERED");
    }

    @Test
    void anOptOutThatComesInAReceiptIsRecordedAndFallsBackToNothing() {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");

        duo.sendCode("chain", withEmail("+15005561240")).await("SUPPRESSED opted_out");
        duo.sendCode("news", "+15005561240").await("SUPPRESSED opted_out");

        assertThat(vonage.calls()).hasSize(1);
        assertThat(smtp.calls()).isEmpty();
    }

    @Test
    void aWaitBindsOnlyTheAccountThatAskedForIt() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("600"));
        vonage.setFaults(Faults.NONE.withServerError(500));
        Sent sent = duo.sendCode("auth.otp", PHONE);
        sent.awaitAttempts(2);
        vonage.setFaults(Faults.NONE);

        hub.advance(Duration.ofSeconds(2));

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("attempts").findValuesAsString("provider"))
                .containsExactly("twilio", "vonage", "vonage");
    }

    @Test
    void eachAccountsWaitIsKeptAndTheShorterOneDecides() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("600"));
        vonage.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("60"));
        Sent sent = duo.sendCode("plain", PHONE);
        sent.awaitAttempts(2);
        Stream.of(twilio, vonage).forEach(provider -> provider.setFaults(Faults.NONE));

        hub.advance(Duration.ofSeconds(60));
        assertThat(sent.states()).containsExactly("PLANNED throttled");
        hub.advance(Duration.ofSeconds(2));

        sent.await("DELIVERED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void workWaitsOutRetryAfterWhileTheOtherAccountIsDownAndThenGoesBack() {
        hub.admin().post("/admin/v1/providers/vonage/pause", "");
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("60"));
        Sent sent = duo.sendCode("plain", PHONE).await("PLANNED throttled");
        twilio.setFaults(Faults.NONE);

        hub.advance(Duration.ofSeconds(1));
        hub.advance(Duration.ofSeconds(50));
        assertThat(twilio.calls()).hasSize(1);

        eventually(() -> {
            hub.advance(Duration.ofSeconds(10));
            assertThat(sent.states()).containsExactly("DELIVERED");
        });
    }

    @Test
    void whatAnAccountHasNoRouteForGoesToTheNextOrCanBeReplayed() {
        twilio.setFaults(Faults.NONE.withErrorCode("21408"));

        duo.sendCode("plain", PHONE).await("DELIVERED");
        Sent alone = shop.sendCode("plain", PHONE).await("DEAD_LETTER no_route");
        twilio.setFaults(Faults.NONE);
        hub.admin().post("/admin/v1/dead-letters/replay", "{'filter': {}}");

        alone.await("DELIVERED");
        assertThat(vonage.calls()).hasSize(1);
        assertThat(twilio.calls()).hasSize(3).allMatch(call -> call.text().contains(TestHub.CODE));
    }

    @Test
    void aTextThatIsTooLongForOneAccountWaitsForOneThatCanCarryIt() {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        Sent sent = duo.sendCode("plain", "{'phone': '" + PHONE + "', 'params': {'code': '" + "7".repeat(1_200) + "'}}")
                .await("PLANNED no_route");

        hub.admin().post("/admin/v1/providers/twilio/resume", "");

        sent.await("DELIVERED");
        assertThat(vonage.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"30001", "30002", "30022", "30034"})
    void whatOneAccountTakesAndThenDropsGoesToTheNext(String code) {
        twilio.setFaults(Faults.NONE.withErrorCode(code));

        duo.sendCode("plain", PHONE).await("DELIVERED");

        assertThat(twilio.calls()).hasSize(1);
        assertThat(vonage.calls()).extracting(MessageCall::text).containsExactly("Code " + TestHub.CODE);
    }
}
